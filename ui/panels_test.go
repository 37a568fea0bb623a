//go:build !headless

package ui_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/console"
	"github.com/kazami/kazami/ui/internal/ikpanel"
	"github.com/kazami/kazami/ui/internal/keypanel"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
	"github.com/kazami/kazami/ui/internal/modelpanel"
	"github.com/kazami/kazami/ui/internal/motionpanel"
)

func panels() []kit.Panel {
	return []kit.Panel{&ikpanel.Panel{}, &motionpanel.Panel{}, &keypanel.Panel{}, &modelpanel.Panel{}, &console.Panel{}}
}

func TestEveryPanelDrawsEveryDemo(t *testing.T) {
	scenes := [][]string{nil}
	for _, name := range assets.Names() {
		scenes = append(scenes, []string{"demo:" + name})
	}
	for _, inputs := range scenes {
		for _, panel := range panels() {
			t.Run(fmt.Sprint(inputs, panel.ID()), func(t *testing.T) {
				b := kittest.Open(t, panel, inputs...)
				english := b.Labels()
				kit.Japanese = true
				if b.Step(2); slices.Equal(english, b.Labels()) || b.Context.Session.Modified() {
					t.Errorf("modified %v; in Japanese it shows %q", b.Context.Session.Modified(), b.Labels())
				}
			})
		}
	}
}

// Whatever is clicked, also while recording, no panel may panic or misuse ImGui, and the scene has to stay savable.
func TestRandomClicks(t *testing.T) {
	for seed := range uint64(2) {
		for _, panel := range panels() {
			t.Run(fmt.Sprint(panel.ID(), seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				b := kittest.New(t, kittest.Cache, panel, "demo:ik-claw", kittest.Tower(t, 4))
				for range 60 {
					b.Choice = []string{kittest.Wave, kittest.Mascot, "demo:/island_lawn.png"}[random.IntN(3)]
					label := b.Labels()[random.IntN(len(b.Labels()))]
					switch session := b.Context.Session; random.IntN(12) {
					case 0:
						session.SetRecording(random.IntN(3) == 0)
					case 1:
						session.Undo()
					case 2:
						b.Drag(label, random.Float32()*2-1)
					default:
						b.Click(label)
					}
					b.Step(1)
				}
				kittest.Saved(b)
			})
		}
	}
}

func TestLongListsAreClipped(t *testing.T) {
	const count = 2000
	b := kittest.Open(t, &motionpanel.Panel{}, kittest.Tower(t, count))
	for _, way := range [][]string{{"Face"}, {"Pose", "Bone"}} {
		b.Clicks(way...)
		if drawn := len(b.Labels()); drawn > count/2 {
			t.Errorf("%d widgets are drawn under %q", drawn, way)
		}
	}
}

func BenchmarkPanels(b *testing.B) {
	for _, panel := range panels() {
		b.Run(panel.ID(), func(b *testing.B) {
			bench := kittest.Open(b, panel, kittest.Tower(b, 2000), kittest.Walk)
			for range 2000 {
				bench.Context.Send(message.New("KEY", "x"))
			}
			bench.Step(1)
			for b.Loop() {
				bench.Frames(1)
			}
		})
	}
}
