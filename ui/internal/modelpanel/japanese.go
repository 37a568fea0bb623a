//go:build !headless

package modelpanel

import "github.com/kazami/kazami/ui/internal/kit"

func init() {
	kit.Translations(map[string]string{
		"Add a model…":      "モデルを追加…",
		"Add a model":       "モデルの追加",
		"Placement":         "配置",
		"Materials":         "材質",
		"Stage":             "ステージ",
		"Light and shadows": "照明と影",
		"Look at it":        "カメラを合わせる",
		"Remove the model":  "モデルを削除",
		"%d vertices, %d triangles, %d bones, %d morphs, %d IK, %d rigid bodies, %d joints": "頂点 %d、面 %d、ボーン %d、モーフ %d、IK %d、剛体 %d、ジョイント %d",
		"Position": "位置",
		"In units of 8 cm. +Z is toward the default camera.": "1 = 8 cm。+Z は初期カメラの側です。",
		"Rotation":                                "回転",
		"Degrees about X, Y and Z.":               "X・Y・Z 軸まわりの角度です。",
		"A script or a message added this model.": "スクリプトなどが追加したモデルです。",
		"Toon shading":                            "トゥーン",
		"Scenery":                                 "背景モデル",
		"Scenery casts no ground shadow, and the camera does not frame it.": "背景モデルは地面に影を落とさず、カメラ合わせの対象にもなりません。",
		"Rides on":                            "取り付け先",
		"Attach a model":                      "モデルの取り付け",
		"Show every material":                 "すべての材質を表示",
		"%d triangles":                        "%d 面",
		"Show only this":                      "これだけを表示",
		"Background":                          "背景色",
		"Floor grid":                          "床のグリッド",
		"Hair and cloth stay above the floor": "髪や服が床をすり抜けない",
		"Stage model":                         "ステージモデル",
		"Floor image":                         "床の画像",
		"Wall image":                          "壁の画像",
		"Stage size":                          "ステージの大きさ",
		"Half the width, half the depth, and the height.": "幅の半分、奥行きの半分、高さです。",
		"Choose…":    "選択…",
		"Light from": "光の方角",
		"0 is the front, and 90 the right of the picture.": "0 が正面、90 が画面の右です。",
		"Light height":  "光の高さ",
		"Light colour":  "光の色",
		"Ground shadow": "地面の影",
		"Edge width":    "輪郭線の太さ",
		"Self shadow":   "セルフシャドウ",

		"Scale":                     "拡大率",
		"Turn %s: %.0f°":            "%s を回転: %.0f°",
		"Scale %s: %.2f ×":          "%s を拡大縮小: %.2f ×",
		"Move %s: %.1f, %.1f, %.1f": "%s を移動: %.1f, %.1f, %.1f",
	})
}
