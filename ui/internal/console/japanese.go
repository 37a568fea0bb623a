//go:build !headless

package console

import "github.com/kazami/kazami/ui/internal/kit"

func init() {
	kit.Translations(map[string]string{
		"Console":                       "コンソール",
		"Log":                           "ログ",
		"Scripts (%d)":                  "スクリプト (%d)",
		"Messages":                      "メッセージ",
		"Events":                        "イベント",
		"Copy the lines shown":          "表示中の行をコピー",
		"variable":                      "変数",
		"state":                         "状態",
		"%s (finished)":                 "%s (終了)",
		"waits for":                     "待機",
		"then sends %s":                 "受け取ると %s を送信します",
		"Click to send %s":              "クリックすると %s を送信します",
		"Click to put it in the input.": "クリックすると入力欄に入ります。",
	})
}
