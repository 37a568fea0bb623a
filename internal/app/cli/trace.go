package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/core/engine"
)

type traceCommand struct {
	Scene sceneFlags `embed:""`
	Steps timeFlag   `required:"" placeholder:"N" help:"The last step."`
	Every timeFlag   `default:"1" placeholder:"K" help:"Print steps 0, K, 2K and so on."`
	Model string     `placeholder:"ALIAS" help:"The model to trace; by default the first one added."`
}

func (*traceCommand) Help() string {
	return "Every bone is given in world space, in the files' left-handed coordinates. Example:\n\n\tkazami trace hero.pmx walk.vmd --steps 120 --every 6"
}

func (c *traceCommand) Run(env *environment) error {
	if c.Every < 1 {
		return errors.New("--every must be at least 1")
	}
	subject, err := c.Scene.open(env, engine.Options{NoMusic: true, NoTextures: true})
	if err != nil {
		return err
	}
	// A run that fails prints nothing, so it is made once before the one that is printed.
	start := subject.Snapshot()
	alias, err := c.rehearse(subject)
	if err != nil {
		return err
	}
	subject = subject.Fork(start)

	out, line := bufio.NewWriter(env.stdout), []byte(`{"frames":[`+"\n")
	for step := 0; step <= int(c.Steps); step += int(c.Every) {
		if err := subject.RunTo(step); err != nil {
			return err
		}
		if _, err := out.Write(appendFrame(line, step, subject.Model(alias))); err != nil {
			return err
		}
		line = append(line[:0], ",\n"...)
	}
	fmt.Fprintln(out, "\n]}")
	return out.Flush()
}

// rehearse runs every step and returns the alias of the model to trace.
func (c *traceCommand) rehearse(subject *engine.Scene) (string, error) {
	var traced *engine.Model
	for subject.Now() < int(c.Steps) {
		if err := subject.Step(); err != nil {
			return "", err
		}
		if traced == nil {
			traced = export.ChooseModel(subject, c.Model)
		}
	}
	switch {
	case traced != nil:
		return traced.Alias(), nil
	case c.Model != "":
		return "", fmt.Errorf("--model: no model has the alias %q", c.Model)
	}
	return "", errors.New("the scene has no model to trace")
}

// appendFrame writes one step. While the model is not in the scene, its bones and morphs are empty.
func appendFrame(line []byte, step int, m *engine.Model) []byte {
	line = fmt.Appendf(line, `{"step":%d,"bones":{`, step)
	if m == nil {
		return append(line, `},"morphs":{}}`...)
	}
	skeleton := m.Rig().Skeleton
	for i, bone := range skeleton.Bones() {
		if skeleton.Find(bone.Name) != i {
			continue // a name means its first bone
		}
		joint, sign := m.World(i), 1.0
		if joint.Rot.W < 0 {
			sign = -1
		}
		line = appendNumbers(append(appendKey(line, bone.Name), `{"p":[`...), joint.Pos.X, joint.Pos.Y, joint.Pos.Z)
		line = appendNumbers(append(line, `],"q":[`...), sign*joint.Rot.X, sign*joint.Rot.Y, sign*joint.Rot.Z, sign*joint.Rot.W)
		line = append(line, "]}"...)
	}
	line = append(line, `},"morphs":{`...)
	for i, weight := range m.Pose().Morphs {
		if name := m.Rig().Morphs[i].Name; weight != 0 && m.Rig().FindMorph(name) == i {
			line = appendNumbers(appendKey(line, name), weight)
		}
	}
	return append(line, "}}"...)
}

func appendKey(line []byte, name string) []byte {
	if line[len(line)-1] != '{' {
		line = append(line, ',')
	}
	quoted, _ := json.Marshal(name) // any string can be encoded
	return append(append(line, quoted...), ':')
}

func appendNumbers(line []byte, numbers ...float64) []byte {
	for i, number := range numbers {
		if i > 0 {
			line = append(line, ',')
		}
		line = strconv.AppendFloat(line, number+0, 'f', 6, 64)
	}
	return line
}
