package scene

import (
	"maps"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

// action is a parsed message. One that needs a file loads it before it changes anything.
type action func(*Scene) error

type command struct {
	usage string
	parse func(*arguments) action
	edits bool // it changes what a document holds
	// subjects is how many leading arguments say what is edited, as opposed to the new value.
	subjects int
}

// commands is filled by init, because handlers refer back to it.
var commands map[string]command

func init() {
	commands = map[string]command{}
	for usage, parse := range performances() {
		commands[typeOf(usage)] = command{usage: usage, parse: parse}
	}
	for _, edit := range edits() {
		edit.edits = true
		commands[typeOf(edit.usage)] = edit
	}
}

func typeOf(usage string) string { return usage[:strings.IndexAny(usage, "|[")] }

// performances are the messages that act on a moment, by their form.
func performances() map[string]func(*arguments) action {
	const destination = "[|GLOBAL or LOCAL|speed]"
	return map[string]func(*arguments) action{
		"MODEL_ADD|model|file[|x,y,z|rx,ry,rz|ON or OFF|parent|bone]": parseModelAdd,

		"MODEL_CHANGE|model|file":                     parseModelChange,
		"MODEL_DELETE|model":                          parseModelDelete,
		"MODEL_BINDFACE|model|morph|weight[|seconds]": parseBindFace,
		"MODEL_UNBINDFACE|model|morph":                parseUnbindFace,
		"MODEL_BINDBONE|model|bone|x,y,z|rx,ry,rz":    parseBindBone,
		"MODEL_UNBINDBONE|model|bone":                 parseUnbindBone,
		"MOVE_START|model|x,y,z" + destination:        parseMoveStart,
		"MOVE_STOP|model":                             parseMoveStop,
		"TURN_START|model|x,y,z" + destination:        parseTurnStart,
		"TURN_STOP|model":                             parseTurnStop("TURN"),
		"ROTATE_START|model|rx,ry,rz" + destination:   parseRotateStart,
		"ROTATE_STOP|model":                           parseTurnStop("ROTATE"),

		"MOTION_ADD|model|alias|file[|FULL or PART|ONCE or LOOP|ON or OFF|ON or OFF|priority]": parseMotionAdd,

		"MOTION_CHANGE|model|alias|file":                   parseMotionChange,
		"MOTION_RESET|model|alias":                         parseMotionReset,
		"MOTION_DELETE|model|alias":                        parseMotionDelete,
		"MOTION_CONFIGURE|model|alias|key[|value]":         parseMotionConfigure,
		"MOTION_ACCELERATE|model|alias|speed[|seconds|at]": parseMotionAccelerate,

		"CAMERA|x,y,z|rx,ry,rz|distance|fovy[|seconds|model|bone] or CAMERA|file": parseCamera,

		"STAGE|floor,wall or STAGE|file": parseStage,
		"WINDOWFRAME|file or NONE":       parseWindowFrame,
		"LIGHTDIRECTION|x,y,z":           parseLightDirection,
		"LIGHTCOLOR|r,g,b":               parseLightColor,

		"KEY|character":                                  parseKey,
		"TIMER_START|name|seconds":                       parseTimerStart,
		"TIMER_STOP|name":                                parseEarlyStop(timerStop),
		"TIMER_CANCEL|name":                              parseTimerCancel,
		"VALUE_SET|name|value[|maximum]":                 parseValueSet,
		"VALUE_UNSET|name":                               parseValueUnset,
		"VALUE_GET|name":                                 parseValueGet,
		"VALUE_EVAL|name|EQ, NE, LE, LT, GE or GT|value": parseValueEval,
		"KEYVALUE_SET|key|value":                         parseKeyValueSet,
		"SUBFST_START|alias|file":                        parseSubScriptStart(false),
		"SUBFST_START_IF|alias|file":                     parseSubScriptStart(true),
		"SUBFST_STOP|alias":                              parseSubScriptStop,
		"FST_LOAD|file[|state]":                          parseScriptLoad,
		"SYNTH_START|model|voice|text":                   parseSynthStart,
		"SYNTH_STOP|model":                               parseEarlyStop("SYNTH_EVENT_STOP"),
		"SOUND_START|alias|file":                         parseSoundStart,
		"SOUND_STOP|alias":                               parseEarlyStop("SOUND_EVENT_STOP"),

		"GUST_START|groups|alias|strength|duration|rise|decay[|x,y,z][|Name=value...]": parseGustStart,
		"GUST_STOP|groups|alias[|fade]":                                       parseForceStop,
		"FORCE_START|groups|alias|lifetime|Name=value...":                     parseForceStart,
		"FORCE_STOP|groups|alias[|fade]":                                      parseForceStop,
		"MULTIPLIER_START|groups|alias|duration|in|out|Name=scale...":         parseMultiplierStart,
		"MULTIPLIER_PUSH|groups|alias|weight[|lease|fade]|Name=scale...":      parseMultiplierPush,
		"MULTIPLIER_STOP|groups|alias[|fade]":                                 parseMultiplierStop,
		"GROUP_RESET|groups":                                                  parseGroupReset,
		"GROUP_REINIT|groups":                                                 parseGroupReinit,
		"SHARED_GUST_START|tag|strength|duration|rise|decay[|RealTime=false]": parseSharedGustStart,
		"SHARED_GUST_STOP|tag[|fade]":                                         parseSharedGustStop,
		"SHARED_WIND_ENABLE|tag|ON or OFF":                                    parseSharedEnable,
		"SHARED_WIND_COLLISION|tag|ON or OFF[|ON or OFF]":                     parseSharedCollision,
		"SHARED_WIND_REINIT|tag":                                              parseSharedReinit,
		"IK_WEIGHT|model|controller|weight[|seconds]":                         parseIKWeight,
	}
}

// edits are the messages that change the tuning.
func edits() []command {
	return []command{
		{usage: "WIND_PRESET|groups|preset[|Wind=number]", parse: parseWindPreset, subjects: 1},
		{usage: "WIND_SET|groups|Name=value...", parse: parseWindSet, subjects: 1},
		{usage: "WIND_ADD|groups[|Name=value...]", parse: parseWindAdd, subjects: 1},
		{usage: "WIND_DELETE|groups|Wind=number", parse: parseWindDelete, subjects: 1},
		{usage: "SHARED_WIND_PRESET|tag|preset", parse: parseSharedPreset, subjects: 1},
		{usage: "SHARED_WIND_SET|tag[|Name=value...]", parse: parseSharedSet, subjects: 1},
		{usage: "SHARED_WIND_DELETE|tag", parse: parseSharedDelete, subjects: 1},
		{usage: "PRESET_SET|tag|Name=value...", parse: parsePresetSet, subjects: 1},
		{usage: "PRESET_FILES[|file...]", parse: parsePresetFiles},
		{usage: "PRESET_DELETE|tag", parse: parsePresetDelete, subjects: 1},
		{usage: "GROUP_ADD|model|tag|root...", parse: parseGroupAdd, subjects: 2},
		{usage: "GROUP_SET|groups|Name=value...", parse: parseGroupSet, subjects: 1},
		{usage: "GROUP_DELETE|groups", parse: parseGroupDelete, subjects: 1},
		{usage: "COLLIDER_SET|groups|name|Name=value...", parse: parseColliderSet, subjects: 2},
		{usage: "COLLIDER_DELETE|groups|name", parse: parseColliderDelete, subjects: 2},
		{usage: "LINK_SET|groups|bone|bone[|Name=value...]", parse: parseLinkSet, subjects: 3},
		{usage: "LINK_DELETE|groups|bone|bone", parse: parseLinkDelete, subjects: 3},
		{usage: "WORLD_COLLIDER_SET|name|Name=value...", parse: parseWorldColliderSet, subjects: 1},
		{usage: "WORLD_COLLIDER_DELETE|name", parse: parseWorldColliderDelete, subjects: 1},
		{usage: "NOTIFY_SET|model|name|Name=value...", parse: parseNotifySet, subjects: 2},
		{usage: "NOTIFY_DELETE|model|name", parse: parseNotifyDelete, subjects: 2},
		{usage: "IK_DEPTH|model|controller|depth", parse: parseIKDepth, subjects: 2},
		{usage: "IK_ADD|model|tip|head|goal[|Name=value...]", parse: parseIKAdd, subjects: 2},
		{usage: "IK_SET|model|controller|Name=value...", parse: parseIKSet, subjects: 2},
		{usage: "IK_LIMIT|model|controller|bone[|Name=value...]", parse: parseIKLimit, subjects: 3},
		{usage: "IK_DELETE|model|controller", parse: parseIKDelete, subjects: 2},
		{usage: "IK_FIX_ORDER|model", parse: parseIKFixOrder, subjects: 1},
		{usage: "MORPH_SET|model|morph|weight", parse: parseMorphSet, subjects: 2},
		{usage: "MORPH_DELETE|model|morph", parse: parseMorphDelete, subjects: 2},
		{usage: "MODEL_PLACE|model|x,y,z|rx,ry,rz", parse: parseModelPlace, subjects: 1},
		{usage: "MOTION_SET|model|alias|Name=value...", parse: parseMotionSet, subjects: 2},
		{usage: "STAGE_SET|Name=value...", parse: parseStageSet},
		{usage: "KEY_BIND|character|label|message...", parse: parseKeyBind, subjects: 1},
		{usage: "KEY_UNBIND|character", parse: parseKeyUnbind, subjects: 1},
	}
}

// Usages returns the form of every message that a scene performs, sorted.
func Usages() []string {
	var usages []string
	for _, kind := range slices.Sorted(maps.Keys(commands)) {
		usages = append(usages, commands[kind].usage)
	}
	return usages
}

// foreignFamilies are MMDAgent-EX's messages for speech, menus, text, the network and the system.
var foreignFamilies = []string{
	"AUDIO", "AVATAR", "BUTTON", "CAPTION", "EXECUTE", "HOME", "INFOTEXT", "KEY_POST", "LIPSYNC", "LOG", "MENU",
	"MOTIONCAPTURE", "NETWORK", "NOTIFY_SHOW", "OPEN_CONTENT", "PLUGIN", "PROMPT", "RECOG", "RECORD", "REMOTEKEY",
	"SPEAK", "TEXTAREA", "TEXTURE", "TRANSPARENT", "WINDOWFRAME", "WINDOWOVERLAY",
}

func isForeign(kind string) bool {
	return !strings.Contains(kind, "_EVENT") && slices.ContainsFunc(foreignFamilies, func(family string) bool {
		return kind == family || strings.HasPrefix(kind, family+"_")
	})
}

// events are what a scene reports, and what scripts commonly wait for besides.
var events = strings.Fields(`
	MODEL_EVENT_ADD MODEL_EVENT_CHANGE MODEL_EVENT_DELETE MODEL_EVENT_SELECT
	MODEL_EVENT_BINDFACE MODEL_EVENT_UNBINDFACE MODEL_EVENT_BINDBONE MODEL_EVENT_UNBINDBONE
	MOTION_EVENT_ADD MOTION_EVENT_CHANGE MOTION_EVENT_RESET MOTION_EVENT_DELETE MOTION_EVENT_CONFIGURE MOTION_EVENT_ACCELERATE
	MOVE_EVENT_START MOVE_EVENT_STOP TURN_EVENT_START TURN_EVENT_STOP ROTATE_EVENT_START ROTATE_EVENT_STOP
	TIMER_EVENT_START TIMER_EVENT_STOP TIMER_EVENT_CANCELLED VALUE_EVENT_SET VALUE_EVENT_UNSET VALUE_EVENT_GET VALUE_EVENT_EVAL
	SUBFST_EVENT_START SUBFST_EVENT_STOP SYNTH_EVENT_START SYNTH_EVENT_STOP SOUND_EVENT_START SOUND_EVENT_STOP
	RECOG_EVENT_START RECOG_EVENT_STOP SPEAK_EVENT_START SPEAK_EVENT_STOP`)

// Misspelt returns the known message type that kind is probably a slip for. It returns "" for a
// known type, and for one far from all of them, which may be a script's own.
func Misspelt(kind string) string {
	if _, known := commands[kind]; known || isForeign(kind) || slices.Contains(events, kind) {
		return ""
	}
	nearest, edits := rig.Nearest(kind, append(slices.Sorted(maps.Keys(commands)), events...))
	if edits > min(2, len(nearest)/4) {
		return ""
	}
	return nearest
}
