package glcontext

import (
	"sync"

	"github.com/ebitengine/purego"
)

// KeepHeap stops glibc from handing freed memory back to the system at once. llvmpipe allocates and frees tens of
// megabytes of triangles every frame, and would spend a tenth of its time faulting the same pages in again.
func KeepHeap() { keepHeap() }

var keepHeap = sync.OnceFunc(func() {
	const trimThreshold, mapThreshold = -1, -3
	address, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallopt")
	if err != nil {
		return // another C library
	}
	var mallopt func(parameter, value int32) int32
	purego.RegisterFunc(&mallopt, address)
	mallopt(trimThreshold, 48<<20)
	mallopt(mapThreshold, 1<<20) // textures still go back when they are released
})
