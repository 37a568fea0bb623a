package message

// TimerStart sets a timer.
type TimerStart struct {
	Name    string
	Seconds float64
}

// TimerCancel drops a timer without its stop event.
type TimerCancel struct{ Name string }

// EarlyStop ends a timer, a speech or a sound now. Family starts the types of its events.
type EarlyStop struct{ Family, Name string }

// Silent is a speech or a sound, of which only the events are sent.
type Silent struct {
	Family, Name string
	Seconds      float64
}

// ValueSet stores a number drawn from Low to High. Written is those as the message has them.
type ValueSet struct {
	Name      string
	Low, High float64
	Written   []string
}

// ValueUnset forgets a number.
type ValueUnset struct{ Name string }

// ValueGet asks for a number's event.
type ValueGet struct{ Name string }

// ValueEval compares a stored number with Other.
type ValueEval struct {
	Name, Test string
	Other      float64
	Written    string
}

// GlobalSet sets a variable of all scripts.
type GlobalSet struct{ Key, Value string }

// SubScriptStart starts a script beside the others. If it is Optional, its file may be missing.
type SubScriptStart struct {
	Alias, File string
	Optional    bool
}

// SubScriptStop ends a sub-script.
type SubScriptStop struct{ Alias string }

// ScriptLoad replaces all scripts.
type ScriptLoad struct{ File, State string }

func init() {
	define("TIMER_START|name|seconds", func(a *arguments) TimerStart { return TimerStart{a.text("the name"), a.number("the seconds")} })
	define("TIMER_CANCEL|name", func(a *arguments) TimerCancel { return TimerCancel{a.text("the name")} })
	define("TIMER_STOP|name", func(a *arguments) EarlyStop { return EarlyStop{"TIMER", a.text("the name")} })

	define("VALUE_SET|name|value[|maximum]", func(a *arguments) ValueSet {
		set := ValueSet{Name: a.text("the name"), Low: a.anyNumber("the value"), Written: a.list[min(len(a.list), 1):]}
		if set.High = set.Low; a.more() {
			set.High = a.anyNumber("the maximum")
		}
		return set
	})
	define("VALUE_UNSET|name", func(a *arguments) ValueUnset { return ValueUnset{a.text("the name")} })
	define("VALUE_GET|name", func(a *arguments) ValueGet { return ValueGet{a.text("the name")} })
	define("VALUE_EVAL|name|EQ, NE, LE, LT, GE or GT|value", func(a *arguments) ValueEval {
		eval := ValueEval{Name: a.text("the name"), Test: a.choice("the test", "EQ", "NE", "LE", "LT", "GE", "GT"), Other: a.anyNumber("the value")}
		if a.err == nil {
			eval.Written = a.list[a.next-1]
		}
		return eval
	})
	define("KEYVALUE_SET|key|value", func(a *arguments) GlobalSet { return GlobalSet{a.text("the key"), a.optionalText()} }).Prose = true

	for kind, optional := range map[string]bool{"SUBFST_START": false, "SUBFST_START_IF": true} {
		define(kind+"|alias|file", func(a *arguments) SubScriptStart { return SubScriptStart{a.text("the alias"), a.file(), optional} })
	}
	define("SUBFST_STOP|alias", func(a *arguments) SubScriptStop { return SubScriptStop{a.text("the alias")} })
	define("FST_LOAD|file[|state]", func(a *arguments) ScriptLoad { return ScriptLoad{a.file(), a.optionalText()} })
}
