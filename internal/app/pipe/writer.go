package pipe

import (
	"io"
	"sync"
	"time"
)

// Writer sends whole lines on another goroutine, and never makes its caller wait.
type Writer struct {
	wake     chan struct{}
	progress chan struct{} // closed when all is written

	mutex   sync.Mutex
	waiting []byte
	unread  int // waiting, and what is being written
	dropped int
	gone    bool
}

// NewWriter starts a writer, which must be closed.
func NewWriter(to io.Writer) *Writer {
	w := &Writer{wake: make(chan struct{}, 1), progress: make(chan struct{}, 1)}
	go w.send(to)
	return w
}

// Line queues a line. It is dropped if the reader is gone, or MaxUnread behind.
func (w *Writer) Line(text string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch {
	case w.gone:
	case w.unread+len(text) >= MaxUnread:
		w.dropped++
	default:
		w.waiting = append(append(w.waiting, text...), '\n')
		w.unread += len(text) + 1
		nudge(w.wake)
	}
}

func nudge(to chan struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

func (w *Writer) send(to io.Writer) {
	const chunk = 4096 // so that Close can tell a slow reader from a stuck one
	defer close(w.progress)
	for range w.wake {
		w.mutex.Lock()
		batch := w.waiting
		w.waiting = nil
		w.mutex.Unlock()
		for len(batch) > 0 {
			written, err := to.Write(batch[:min(chunk, len(batch))])
			batch = batch[written:]
			w.mutex.Lock()
			w.unread, w.gone = w.unread-written, w.gone || err != nil
			w.mutex.Unlock()
			if err != nil {
				return
			}
			nudge(w.progress)
		}
	}
}

// Dropped counts the lines that a slow reader has missed.
func (w *Writer) Dropped() int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.dropped
}

// Close waits while the reader keeps reading. It reports false if the reader took nothing for that long.
func (w *Writer) Close(patience time.Duration) (flushed bool) {
	w.mutex.Lock()
	w.gone = true
	close(w.wake)
	w.mutex.Unlock()
	for {
		select {
		case _, writing := <-w.progress:
			if !writing {
				return true
			}
		case <-time.After(patience):
			return false
		}
	}
}
