package message

import "github.com/kazami/kazami/internal/core/param"

// IKWeight ramps a controller's weight.
type IKWeight struct {
	Model, Controller string
	Weight, Seconds   float64
}

func init() {
	controllers, controller, named := []string{param.Controllers}, param.SchemaOf[param.Controller](), []string{"the controller"}
	defineEntries("IK_SET|model|controller|Name=value...", "IK_DELETE|model|controller", Models, param.Controllers, controller, named...)
	defineEdit("IK_DEPTH|model|controller|depth", Form{Reach: Models, Lists: controllers, names: named, table: controller, positional: []string{"depth"}}, nil)
	defineEdit("IK_ADD|model|tip|head|goal[|Name=value...]", Form{Op: Add, Reach: Models, Lists: controllers, names: []string{"the tip"}}, func(a *arguments, e *Edit) {
		table := param.Controller{Tip: e.Names[0], Head: new(a.text("the head"))}
		if goal := a.text("the goal"); goal != param.NoBone {
			table.Goal = &goal
		}
		param.Put(&table, a.values(controller))
		e.Values = append(param.ValuesOf(table), param.Pick(table, "tip")...)
	})
	limit := Form{
		Reach: Models, Lists: []string{param.Controllers, param.Limits}, Named: true,
		names: []string{"the controller", "the bone"}, table: param.SchemaOf[param.Limit](),
	}
	defineEdit("IK_LIMIT|model|controller|bone[|Name=value...]", limit, func(_ *arguments, e *Edit) {
		if len(e.Values) == 0 {
			e.Op = Delete
		}
	})
	defineEdit("IK_FIX_ORDER|model", Form{Op: FixOrder, Reach: Models, Lists: controllers}, nil)
	define("IK_WEIGHT|model|controller|weight[|seconds]", func(a *arguments) IKWeight {
		ramp := IKWeight{a.model(), a.text("the controller"), a.number("the weight"), a.numberOr("the seconds", 0)}
		if ramp.Weight < 0 || ramp.Weight > 1 {
			a.fail("the weight: %v is not from 0 to 1", ramp.Weight)
		}
		return ramp
	})
}
