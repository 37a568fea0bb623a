package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/kazami/kazami/internal/app/atomicfile"
)

// untilSignal returns a context that ends on Ctrl+C or with the terminal.
func untilSignal() (context.Context, context.CancelFunc) {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), endings...)
}

// interruptible is untilSignal that also ends the program, without its unfinished files, if the command
// is still running a moment later. Nothing else can stop a driver that is drawing a large picture.
func interruptible() (context.Context, context.CancelFunc) {
	const patience = time.Second
	ctx, stop := untilSignal()
	returned := make(chan struct{})
	context.AfterFunc(ctx, func() {
		select {
		case <-returned:
		case <-time.After(patience):
			atomicfile.Abandon()
			fmt.Fprintln(os.Stderr, "kazami: interrupted")
			os.Exit(exitFailure)
		}
	})
	return ctx, func() {
		close(returned)
		stop()
	}
}
