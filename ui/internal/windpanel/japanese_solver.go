//go:build !headless

package windpanel

import (
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// The texts that come from package sim.
func init() {
	table := map[string]string{
		sim.WhyNoChains:      "揺れるボーンがありません。子のあるボーンを根元にしてください。",
		sim.WhySuspended:     "更新を休止しています。",
		sim.WhyAllKeyed:      "すべてのボーンをモーションが動かしています。",
		sim.WhyTooStiff:      "硬さが 1 のため、姿勢から動きません。",
		sim.WhyNoWind:        "風がありません。",
		sim.WhyWindOff:       "風がオフです。",
		sim.WhySharedWindOff: "共有の風がオフです。",
		sim.WhyFilteredOut:   "フィルタとカーブの設定により、風の当たるボーンがありません。",
		sim.WhyNoDirection:   "風の向きが設定されていません。",
		sim.WhyNoPublisher:   "そのタグの共有の風がないため、自身の値を使っています。",
		sim.WhyStillAir:      "無風です。プリセットを選ぶか、風を強くしてください。",
	}
	for param, help := range map[sim.WindParam]string{
		sim.WindEnabled:              "風を吹かせるかどうかです。オフの間も風の時刻は進みます。",
		sim.WindDirection:            "風が吹いていく方向です。長さは関係ありませんが、0 では無風になります。",
		sim.WindDirectionNoiseAngle:  "風向きがぶれる範囲です。",
		sim.WindDirectionNoisePeriod: "風向きが次のぶれへ移るまでの時間です。",
		sim.ConstantForce:            "一定の強さで押す風です。16.3 で重力と同じ強さになります。",
		sim.SwayForce:                "揺れもの全体を一緒に揺らす波です。",
		sim.SwayPeriod:               "揺らぎが 1 往復する時間です。",
		sim.SwayPhaseOffset:          "波を周期のどこから始めるかです。グループごとに変えると動きがずれます。",
		sim.RippleForce:              "根元から先端へ伝わる波です。",
		sim.RipplePeriod:             "次の波が来るまでの時間です。",
		sim.RippleTipPhaseDelay:      "根元に対する先端の遅れです。360 でちょうど 1 波長が乗ります。",
		sim.StrengthCycleRange:       "定常風・揺らぎ・波打ちが、この 2 つの倍率の間でゆっくり変化します。",
		sim.StrengthCyclePeriod:      "風が強まってから、次に強まるまでの時間です。",
		sim.RandomForce:              "強さに加える滑らかなノイズです。",
		sim.RandomForcePeriod:        "次のランダム値へ移るまでの時間です。",
		sim.WindTimeScale:            "風の時刻が進む速さです。0 で止まります。",
		sim.WindSeed:                 "ノイズの種です。同じシードなら必ず同じ風になります。",
	} {
		table[param.Info().Help] = help
	}
	for setting, help := range map[sim.Setting]string{
		sim.Damping:              "1 ステップごとに失う速度の割合です。",
		sim.Stiffness:            "1 ステップごとに元の姿勢へ戻る割合です。",
		sim.WorldDampingLocation: "1 でモデル全体の移動を無視し、0 ですべて揺れに伝えます。",
		sim.WorldDampingRotation: "1 でモデル全体の回転を無視し、0 ですべて揺れに伝えます。",
		sim.Radius:               "コライダーとの間に保つ距離です。",
		sim.LimitAngle:           "元の向きから振れてよい角度です。0 で無制限です。",
	} {
		table[setting.Info().Help] = help
	}
	kit.Translations(table)
}
