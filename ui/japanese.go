//go:build !headless

package ui

import "github.com/kazami/kazami/ui/internal/kit"

func init() {
	for _, table := range []map[string]string{menuTexts, viewTexts, timelineTexts, dialogTexts, hostTexts} {
		kit.Translations(table)
	}
}

var menuTexts = map[string]string{
	"No font has some Chinese or Korean letters, so they show as ?. Install %s and start Kazami again.": "一部の中国語・韓国語の文字はフォントがないため ? と表示されます。%s をインストールして Kazami を起動し直してください。",

	"File": "ファイル", "Edit": "編集", "View": "表示", "Demos": "デモ", "Window": "ウィンドウ", "Help": "ヘルプ",

	"New":                                "新規",
	"Open…":                              "開く…",
	"Open recent":                        "最近使ったファイル",
	"Clear this list":                    "一覧を消去",
	"Add to the scene…":                  "シーンに追加…",
	"Apply a tuning from another scene…": "別のシーンの調整を適用…",
	"Reload the files":                   "ファイルを再読み込み",
	"Save as…":                           "名前を付けて保存…",
	"Screenshot…":                        "スクリーンショット…",
	"Render a video…":                    "動画を書き出す…",
	"Bake a motion…":                     "モーションをベイク…",
	"Save as test…":                      "テストとして保存…",
	"Quit":                               "終了",
	"Undo":                               "元に戻す",
	"Redo":                               "やり直す",
	"Compare A and B":                    "A/B 比較",
	"Swap A and B":                       "A と B を入れ替える",
	"Reset the layout":                   "レイアウトを初期化",
	"Size of the interface":              "表示サイズ",
	"Key sheet":                          "キー一覧",
	"About Kazami":                       "Kazami について",
	"Wind and gusts":                     "風と突風",
	"Motion layers":                      "モーションレイヤー",
	"IK: controllers in series":          "IK: 直列のコントローラ",
	"A short talk":                       "短いトーク",
	"Piped messages":                     "パイプからのメッセージ",
	"Start over":                         "最初から",
	"The scene's menu":                   "シーンのメニュー",
	"Subtitles":                          "字幕",
	"IK: a claw":                         "IK: クロー",
	"IK: why depth matters":              "IK: 深度が大切な理由",

	"Kazami (風見, \"weather vane\") previews MMD models with wind, depth-ordered IK and layered motions. Run kazami --help for its commands.": "Kazami (風見) は、風・深度順の IK・モーションの重ね合わせを MMD モデルで確かめるプレビューアーです。コマンドは kazami --help をご覧ください。",

	"Wind": "風", "Shared wind": "共有の風", "Presets": "プリセット", "Group": "グループ", "Collider": "コライダー", "Link": "リンク",
	"Notify": "通知", "Morph": "モーフ", "Motion": "モーション", "Stage": "ステージ", "Keys": "キー",
	"Add files": "ファイルの追加", "Change the motion": "モーションの変更", "Apply a tuning": "調整の適用", "Reload": "再読み込み",
}

var viewTexts = map[string]string{
	"Bones": "ボーン", "Physics": "物理", "IK": "IK", "Wire": "ワイヤー", "Views": "視点", "Scope": "スコープ", "Console": "コンソール",

	"Bone overlay":                          "ボーンを表示",
	"Physics overlay":                       "物理を表示",
	"IK overlay":                            "IK を表示",
	"Wireframe":                             "ワイヤーフレーム",
	"Self shadow":                           "セルフシャドウ",
	"As the scene says":                     "シーンの設定に従う",
	"Always":                                "常にオン",
	"Never":                                 "常にオフ",
	"Frame the model":                       "モデル全体を映す",
	"From the front":                        "正面から",
	"From behind":                           "背面から",
	"From the left":                         "左から",
	"From the right":                        "右から",
	"From above":                            "上から",
	"Back to the scene's camera":            "シーンのカメラに戻す",
	"Hide the panels":                       "パネルを隠す",
	"Full screen":                           "全画面表示",
	"Leave full screen and show the panels": "全画面をやめてパネルを表示",
	"Key: %s":                               "キー: %s",
	"A  as it was":                          "A  変更前",
	"B  being edited":                       "B  編集中",
	"Untitled":                              "無題",
	"Warnings: %d":                          "警告: %d 件",
	"Recording to %s":                       "%s に記録中",

	"Faster preview, without anti-aliasing":                                              "高速プレビュー (アンチエイリアスなし)",
	"Keeps the present tuning on the left while you edit the one on the right.":          "今の調整を左に残したまま、右側を編集します。",
	"Drop a model here, or choose File > Open.":                                          "モデルをドロップするか、ファイル > 開く を選んでください。",
	"Click to dismiss, right-click to copy.":                                             "クリックで閉じる、右クリックでコピー。",
	"Drag: orbit    Right-drag: pan    Wheel: zoom    Click: pick a bone    ?: all keys": "ドラッグ: 回転    右ドラッグ: 移動    ホイール: ズーム    クリック: ボーン選択    ?: キー一覧",

	"Statistics":           "統計",
	"Messages and scripts": "メッセージとスクリプト",
	"Bones and IK":         "ボーンと IK",
	"Chains and wind":      "チェーンと風",
	"Whole step":           "1 ステップの合計",
	"Drawing the scene":    "シーンの描画",
	"OpenGL objects":       "OpenGL オブジェクト",
	"Go heap":              "Go ヒープ",
	"Resident memory":      "常駐メモリー",
}

var timelineTexts = map[string]string{
	"Play or pause":                       "再生 / 一時停止",
	"Back to the start":                   "先頭に戻る",
	"One step back":                       "1 ステップ戻る",
	"One step forward":                    "1 ステップ進む",
	"Go to a time":                        "指定の時刻へ移動",
	"Go":                                  "移動",
	"A step (90) or seconds (1.5s)":       "ステップ (90) または秒 (1.5s)",
	"The step. There are 60 in a second.": "ステップ数。1 秒は 60 ステップです。",
	"Speed":                               "速度",
	"More":                                "その他",
	"Start the loop here":                 "ここをループの始点にする",
	"End the loop here":                   "ここをループの終点にする",
	"Clear the log of keys and gusts":     "キーと突風のログを消去",
	"Clear the log from here on":          "ここから先のログを消去",
	"Record to a cue file…":               "キューファイルに記録…",
	"Record to a cue file":                "キューファイルに記録",
	"Stop recording":                      "記録を停止",
	"Replaying, %d%%":                     "再計算中 %d%%",

	"Loop a range (right-drag the timeline to choose it)": "範囲をループ (タイムラインを右ドラッグで指定)",
}

var dialogTexts = map[string]string{
	"Close": "閉じる", "Add": "追加", "Save…": "保存…", "Replace": "置き換える", "Don't save": "保存しない",
	"Recover": "復元", "Discard": "破棄", "Later": "あとで",

	"Add to the scene":                   "シーンに追加",
	"Apply a tuning to %s":               "%s に調整を適用",
	"Save the scene":                     "シーンを保存",
	"Save your changes?":                 "変更を保存しますか?",
	"%s has changes that are not saved.": "%s に保存されていない変更があります。",
	"Replace the file?":                  "ファイルを置き換えますか?",
	"%s exists already.":                 "%s はすでに存在します。",
	"Stop and quit?":                     "中止して終了しますか?",
	"Screenshot":                         "スクリーンショット",
	"Render a video":                     "動画を書き出す",
	"Bake a motion":                      "モーションをベイク",
	"Save as test":                       "テストとして保存",
	"Size":                               "サイズ",
	"As the viewport, %s":                "ビューポートと同じ (%s)",
	"Width and height":                   "幅と高さ",
	"Supersample, for finer edges":       "スーパーサンプリング (輪郭をなめらかに)",
	"Transparent background":             "背景を透明にする",
	"PNG frames":                         "連番 PNG",
	"From":                               "開始",
	"Duration":                           "長さ",
	"Frames a second":                    "フレームレート",
	"Key reduction":                      "キーの間引き",
	"Only the bones that sway":           "揺れるボーンのみ",
	"Close a seamless loop":              "継ぎ目のないループにする",
	"Name":                               "名前",
	"Suite":                              "スイート",
	"Choose a suite":                     "スイートを選ぶ",

	"Open it by itself, or add it to this scene?":                                  "単独で開きますか、このシーンに追加しますか?",
	"Another program has changed %s since it was opened.":                          "%s は、開いたあとで別のプログラムに変更されています。",
	"Kazami ended without saving your changes to %s (%s).":                         "%s への変更を保存しないまま Kazami が終了しました (%s)。",
	"Layers, IK and wind as one VMD file, for MMD and Blender.":                    "レイヤー・IK・風を 1 つの VMD にまとめます (MMD・Blender 用)。",
	"Keys are dropped as long as no joint moves by more than this many units.":     "どの関節もこの距離 (MMD 単位) 以上ずれない範囲でキーを省きます。",
	"Adds this moment, with its camera and overlays, to a suite for kazami check.": "今の瞬間を、カメラと表示設定ごと kazami check のスイートに追加します。",
}

var hostTexts = map[string]string{
	"Loading %s":                      "%s を読み込み中",
	"Drawing %s":                      "%s を描画中",
	"Rendering %s":                    "%s を書き出し中",
	"Baking %s":                       "%s をベイク中",
	"Saved %s":                        "%s を保存しました",
	"Reloaded %s":                     "%s を再読み込みしました",
	"Stopped; %s was not written":     "中止しました。%s は書き込まれていません",
	"Applied the tuning of %s":        "%s の調整を適用しました",
	"Left out: %s":                    "適用できなかったもの: %s",
	"Autosave is off. %s":             "自動保存は無効です。%s",
	"The last good version stays. %s": "直前の正常な内容のまま続けます。%s",

	"%s has changed on the disk. Your unsaved edits are kept instead.": "%s がディスク上で変更されました。未保存の編集を優先します。",
	"The recording starts from your edits, which are saved as %s":      "記録は編集後の状態から始まります。その状態を %s に保存しました",
	"Added. Make its baseline with: kazami check %s --update":          "追加しました。基準画像は kazami check %s --update で作成できます",
}
