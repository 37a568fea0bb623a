//go:build !headless

package windpanel

import "github.com/kazami/kazami/ui/internal/kit"

func init() {
	kit.Translations(map[string]string{

		"It moves as the KawaiiPhysics node that is written for it: with the Kawaii solver, and without what a node cannot hold.": "書き出される KawaiiPhysics ノードと同じに動きます。Kawaii ソルバーを使い、ノードで表せないものは除きます。",
		"From limp to rigid. Only the Natural solver reads it.":                                                                   "0 でしなやか、1 で硬くなります。Natural ソルバーだけが使います。",
		"The bone whose travel and turning can be ignored; - is the model's placement alone.":                                     "移動と回転を無視する基準のボーンです。- はモデルの配置だけを基準にします。",
	})
}
