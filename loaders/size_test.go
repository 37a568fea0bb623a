package loaders_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/vmd"
)

const manyVertices, manyBones, manyKeys = 500_000, 2000, 1_000_000

func largeModel() []byte {
	file := &pmx.Model{Vertices: make([]pmx.Vertex, manyVertices), Indices: make([]uint32, 6*manyVertices)}
	for i := range int32(manyBones) {
		file.Bones = append(file.Bones, pmx.Bone{Names: pmx.Names{Name: fmt.Sprint("髪", i)}, Parent: i - 1})
	}
	for i := range file.Vertices {
		file.Vertices[i] = pmx.Vertex{Skinning: pmx.BDEF2, Bones: [4]int32{int32(i % manyBones), 1}, Weights: [4]float32{0.3}}
	}
	return must(pmx.Encode(file))
}

// largeMotion has its tracks interleaved and its frames falling, the most work for sorting.
func largeMotion() []byte {
	var names []string
	for i := range manyBones {
		names = append(names, fmt.Sprint("髪", i))
	}
	file := &vmd.Motion{Bones: slices.Repeat(keysFor(names...).Bones, manyKeys/manyBones)}
	for i := range file.Bones {
		file.Bones[i].Frame = uint32((manyKeys - 1 - i) / manyBones)
	}
	return must(vmd.Encode(file))
}

func TestLargeFilesLoadAndDamagedOnesCostNothing(t *testing.T) {
	files := memory{"model": largeModel(), "motion": largeMotion()}
	model, _, err := loaders.Model(files, "model")
	clip, _, clipErr := loaders.Clip(files, "motion")
	if err != nil || clipErr != nil {
		t.Fatal(err, clipErr)
	}
	names, _ := loaders.Match(clip, model)
	same(t, "sizes", []int{len(model.Vertices), names.Bones[manyBones-1], len(clip.Bones) * len(clip.Bones[0].Keys)}, []int{manyVertices, manyBones - 1, manyKeys})

	for name, data := range files {
		files[name] = data[:len(data)-1]
		if allocated := filetest.Allocated(func() { _, err = loaders.Describe(files, name) }); err == nil || allocated > 1<<20 {
			t.Errorf("a truncated %s gave %v after allocating %d bytes", name, err, allocated)
		}
	}
}

func TestACountIsCheckedBeforeItIsAllocated(t *testing.T) {
	for _, data := range [][]byte{everyPMD(), everyPMX(), everyVMD()} {
		for offset := range len(data) - 4 {
			damaged := slices.Clone(data)
			copy(damaged[offset:], "\xFF\xFF\x7F\x00")
			if allocated := filetest.Allocated(func() { _, _ = loaders.Describe(memory{"f": damaged}, "f") }); allocated > 1<<20 {
				t.Fatalf("%.3s with a count at %d allocated %d bytes", data, offset, allocated)
			}
		}
	}
}

func measure(b *testing.B, name string, work func()) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			work()
		}
	})
}

func BenchmarkLargeFiles(b *testing.B) {
	model, keys := largeModel(), largeMotion()
	files := memory{"model": model, "motion": keys, "cut model": model[:len(model)-1], "cut motion": keys[:len(keys)-1]}
	for _, prefix := range []string{"", "cut "} {
		measure(b, prefix+"model", func() { _, _, _ = loaders.Model(files, prefix+"model") })
		measure(b, prefix+"motion", func() { _, _, _ = loaders.Clip(files, prefix+"motion") })
	}
}
