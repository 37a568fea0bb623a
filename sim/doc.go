// Package sim swings hair and cloth, and blows wind at them. It has two solvers: [Natural] follows a model's
// bodies, joints and mesh, and [Kawaii] follows KawaiiPhysics v1.22, so that a number means the same in both.
//
// A [Group] simulates the chains of one [GroupDef], which a [Derivation] works out from a model's rigid
// bodies. A [Component] evaluates a model's groups in order and addresses them by tag, and a
// [Publisher] shares one wind among them.
//
// Axes are those of MMD files (left-handed, Y up). Lengths are centimetres, times seconds and angles
// degrees; only the pose and the placement given to [Group.Evaluate] are in model units.
//
// The methods of Group, Component, Publisher and Handles may be called from any goroutine. A request
// waits for the next evaluation, and one that returns an error has changed nothing.
//
// # Names in KawaiiPhysics
//
// A node is a Group, and a function that ends in OnComponent is the Component method of the same name. A node's
// properties are the fields of [GroupDef]. A direction (x, y, z) here is Unreal's (x, -z, y).
//
//	StartPhysicsSettingsMultiplier, Stop…, Push…        StartMultiplier, StopMultiplier, PushMultiplier
//	StartProceduralWindGust, bRealTimeEnvelope          StartGust, Gust.WindTime (its opposite)
//	AddTransientExternalForce, Stop…                    AddForce, StopTransient
//	GenerateTransientHandle, IsTransientHandleSet       Handles.Next, Handle.IsSet
//	ExecResult of NotValid                              ErrUnsetHandle
//	FilterTags, bFilterExactMatch                       Filter.Tags, Filter.Exact
//	ExternalForceIndex, and its -1                      an index into GroupDef.Winds, and FirstWind
//	ApplyProceduralWindPreset, ToDynamicParams          Presets.Find, then SetWind with Preset.Update
//	FKawaiiProceduralWindDynamicParams, bOverride…      WindUpdate, WindUpdate.Override
//	SetProceduralWindParameters, Get…                   SetWind, Group.WindParams; ParseWindParam takes the plugin's names
//	…OnSharedPublisher, GetSharedPublisherDebugInfo     the methods of Publisher, Publisher.Info
//	GetRuntimeNodeInfosOnComponent                      Group.AppendEffects, AppendParticles, WindState, Diagnose
//	Trigger Gust and Settings Multiplier notifies       Notify, NotifyTrack
//	re-initialisation, dynamics reset                   Reinitialize, Group.Reset
//	URO and LOD                                         Group.SetInterval, Group.Suspend
//	copied text                                         FormatNodes, FormatWind, FormatSettings, FormatCurve, FormatPreset, and Parse…
package sim

// MaxEffects is how many multipliers, and how many gusts and transient forces, a group holds.
// One more drops the oldest.
const MaxEffects = 8
