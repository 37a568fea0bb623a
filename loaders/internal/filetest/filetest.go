// Package filetest holds the checks that every file format has to pass.
package filetest

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Pack lays out numbers, arrays and strings as a file does, independently of the codecs.
func Pack(tb testing.TB, fields ...any) []byte {
	tb.Helper()
	var data []byte
	for _, field := range fields {
		if text, ok := field.(string); ok {
			field = []byte(text)
		}
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, field); err != nil {
			tb.Fatal(err)
		}
	}
	return data
}

// Padded returns text in a field of that size.
func Padded(text string, size int) []byte {
	field := make([]byte, size)
	copy(field, text)
	return field
}

// Random fills every field of a T. Texts fit in ten bytes of code page 932, and integers in a
// signed byte, so that each format can store them.
func Random[T any](random *rand.Rand) *T {
	value := new(T)
	fill(random, reflect.ValueOf(value).Elem())
	return value
}

func fill(random *rand.Rand, v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fill(random, v.Field(i))
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(random, v.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		if n := random.IntN(4); kind == reflect.Slice && n > 0 {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			fill(random, v.Index(i))
		}
	case kind == reflect.String:
		alphabet := []rune(`aZ9%#\ｱボソ表髙ＩＫ～`)
		text := make([]rune, random.IntN(6))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		v.SetString(string(text))
	case kind == reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	case v.CanFloat():
		v.SetFloat(random.NormFloat64() * 10)
	case v.CanInt():
		v.SetInt(random.Int64N(256) - 128)
	default:
		v.SetUint(random.Uint64N(128))
	}
}

// Format is a decoder with its encoder.
type Format[T any] struct {
	Decode   func([]byte) (*T, error)
	Encode   func(*T) ([]byte, error)
	Generate func(*rand.Rand) *T
}

// Sample returns a generated value and its file.
func (f Format[T]) Sample(tb testing.TB, seed uint64) (*T, []byte) {
	tb.Helper()
	value := f.Generate(rand.New(rand.NewPCG(seed, 0)))
	data, err := f.Encode(value)
	if err != nil {
		tb.Fatalf("seed %d: %v", seed, err)
	}
	return value, data
}

// Expect checks that data decodes to want.
func (f Format[T]) Expect(t *testing.T, data []byte, want *T) {
	t.Helper()
	got, err := f.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(want, got) {
		t.Fatalf("decoded (-want +got):\n%s", cmp.Diff(want, got))
	}
}

// RoundTrip checks that generated values come back as they were.
func (f Format[T]) RoundTrip(t *testing.T) {
	t.Helper()
	for seed := range uint64(500) {
		want, data := f.Sample(t, seed)
		f.Expect(t, data, want)
	}
}

var faultForm = regexp.MustCompile(`^([A-Za-z -]+, offset|line) \d+: [^\n]+$`)

// CheckFault checks that err, if there is one, reads "section, offset N: cause", or "line N: cause".
func CheckFault(tb testing.TB, err error) {
	tb.Helper()
	if err != nil && !faultForm.MatchString(err.Error()) {
		tb.Fatalf("malformed error %q", err)
	}
}

// Truncations cuts generated files at every byte. Only the cuts that leave a whole file may decode.
func (f Format[T]) Truncations(t *testing.T, whole func(cut []byte, value *T) bool) {
	t.Helper()
	for seed := range uint64(10) {
		_, data := f.Sample(t, seed)
		for size := range data {
			value, err := f.Decode(data[:size])
			if CheckFault(t, err); err == nil && !whole(data[:size], value) {
				t.Fatalf("seed %d: %d of %d bytes decoded", seed, size, len(data))
			}
		}
	}
}

// Reencodes reports whether value is written as exactly data.
func (f Format[T]) Reencodes(data []byte, value *T) bool {
	again, err := f.Encode(value)
	return err == nil && bytes.Equal(again, data)
}

// Fuzz checks that any input gives a well-formed error, or a value whose encoding is stable.
func (f Format[T]) Fuzz(fuzz *testing.F) {
	for seed := range uint64(8) {
		_, data := f.Sample(fuzz, seed)
		fuzz.Add(data)
	}
	fuzz.Fuzz(func(t *testing.T, data []byte) {
		value, err := f.Decode(data)
		if CheckFault(t, err); err != nil {
			return
		}
		first, err := f.Encode(value)
		if err != nil {
			t.Fatal(err)
		}
		if value, err = f.Decode(first); err != nil || !f.Reencodes(first, value) {
			t.Fatalf("the encoding is not stable: %v", err)
		}
	})
}

// Allocated returns how many bytes work allocates.
func Allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
