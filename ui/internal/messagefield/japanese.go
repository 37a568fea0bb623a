//go:build !headless

package messagefield

import "github.com/kazami/kazami/ui/internal/kit"

func init() {
	kit.Translations(map[string]string{
		"A message such as KEY|1. Tab completes.":              "メッセージ (例: KEY|1)。Tab で補完",
		"Kazami does not perform %s; it only reaches scripts.": "%s は Kazami では実行されず、スクリプトにだけ届きます。",
	})
}
