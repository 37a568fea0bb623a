package message

// LookAtPlugin is the one plugin of MMDAgent-EX's that Kazami has.
const LookAtPlugin = "LookAt"

// PluginSwitch switches a plugin on or off.
type PluginSwitch struct {
	Name string
	On   bool
}

func (p PluginSwitch) verb() string {
	if p.On {
		return "ENABLE"
	}
	return "DISABLE"
}

// Type returns that of the message.
func (p PluginSwitch) Type() string { return "PLUGIN_" + p.verb() }

// Event returns the type of the event that answers it.
func (p PluginSwitch) Event() string { return "PLUGIN_EVENT_" + p.verb() }

func init() {
	for _, on := range []bool{true, false} {
		define(PluginSwitch{On: on}.Type()+"|name", func(a *arguments) PluginSwitch { return PluginSwitch{a.text("the plugin"), on} })
	}
}
