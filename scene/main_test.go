package scene_test

import (
	"flag"
	"log"
	"testing"
)

// TestMain makes the property tests repeatable and quick. The command line can still override both.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "50", "rapid.steps": "16", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}
