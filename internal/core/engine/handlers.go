package engine

import (
	"reflect"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/script"
)

// handlers is all that a scene does: one function for each struct of package message.
// One that needs a file loads it before it changes anything.
var handlers = byType(
	// Every message that changes what a document holds.
	on(performEdit),

	// Models.
	on(addModel), on(changeModels), on(deleteModels),
	on(startTravel), on(stopTravel),
	on(bindFaces), on(bindBones),
	on(rampIKWeight), on(switchPlugin),

	// Motions.
	on(addMotions), on(changeMotion), on(resetMotion), on(deleteMotion), on(accelerateMotion), on(configureMotion),

	// Hair, cloth and wind.
	on(resetGroups),
	on(grabBone), on(releaseGrab),
	on(startGust), on(startForce), on(startMultiplier), on(pushMultiplier), on(stopEffect),
	on(startSharedGust), on(stopSharedGust), on(enableSharedWind), on(setSharedCollision), on(reinitializeSharedWinds),

	// The camera and the stage.
	on(directCamera), on(resetCamera),
	on(changeStage), on(setWindowFrame), on(setLight),

	// Text, pictures and questions.
	on(addArea), on(setArea), on(setStyle), on(startCaption), on(announce),
	on(addFrame), on(addOverlay), on(hideOverlay), on(deleteDisplay), on(switchDiagrams),
	on(showPrompt), on(answerPrompt), on(showDocument), on(closeDocument),
	on(addButton), on(pressButton), on(changeMenu),

	// Sound and speech.
	on(playSound), on(endSound),
	on(synthesise), on(speak), on(startLipSync), on(stopSpeech),

	// Keys and the cue list.
	on(pressKey), on(releaseKey), on(pressRemoteKey),
	on(goToCue),

	// Scripts.
	on(replaceContent), on(startSilent), on(skipUnperformed),
	onScripts((*script.Runner).Load), onScripts((*script.Runner).StartSubScript), onScripts((*script.Runner).StopSubScript),
	onScripts((*script.Runner).StartTimer), onScripts((*script.Runner).CancelTimer), onScripts((*script.Runner).StopEarly),
	onScripts((*script.Runner).SetValue), onScripts((*script.Runner).UnsetValue), onScripts((*script.Runner).GetValue),
	onScripts((*script.Runner).EvalValue), onScripts((*script.Runner).SetGlobal),
)

type handler struct {
	takes reflect.Type
	do    func(*Scene, message.Data) error
}

func on[T message.Data](do func(*Scene, T) error) handler {
	return handler{reflect.TypeFor[T](), func(s *Scene, data message.Data) error { return do(s, data.(T)) }}
}

func onScripts[T message.Data](do func(*script.Runner, script.Host, T) error) handler {
	return on(func(s *Scene, data T) error { return do(&s.scripts, s.host(), data) })
}

func byType(list ...handler) map[reflect.Type]handler {
	table := map[reflect.Type]handler{}
	for _, h := range list {
		table[h.takes] = h
	}
	return table
}
