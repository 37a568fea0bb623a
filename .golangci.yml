version: "2"

run:
  tests: true
  timeout: 30m

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
    # The import arrows of docs/architecture.md. Tests may load files and use internal helpers.
    depguard:
      rules:
        rig:
          list-mode: lax
          files: ["${base-path}/rig/**", "!$test"]
          allow: [github.com/kazami/kazami/rig]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        motion:
          list-mode: lax
          files: ["${base-path}/motion/**", "!$test"]
          allow: [github.com/kazami/kazami/motion, github.com/kazami/kazami/rig]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        ik:
          list-mode: lax
          files: ["${base-path}/ik/**", "!$test"]
          allow: [github.com/kazami/kazami/ik, github.com/kazami/kazami/rig]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        sim:
          list-mode: lax
          files: ["${base-path}/sim/**", "!$test", "!**/simtest/**"]
          allow: [github.com/kazami/kazami/sim, github.com/kazami/kazami/rig]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        loaders:
          list-mode: lax
          files: ["${base-path}/loaders/**", "!$test"]
          allow: [github.com/kazami/kazami/loaders, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        scene:
          list-mode: lax
          files: ["${base-path}/scene/**", "!$test"]
          allow: [github.com/kazami/kazami/scene, github.com/kazami/kazami/internal/core, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/loaders]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        internal-core:
          list-mode: lax
          files: ["${base-path}/internal/core/**", "!$test"]
          allow: [github.com/kazami/kazami/internal/core, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/loaders]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        below-schema:
          list-mode: lax
          files: ["${base-path}/internal/core/**", "!$test", "!**/core/{param,asset,message,script,track,timeline,arrange,document,engine,editor}/**"]
          deny:
            - {pkg: github.com/kazami/kazami/internal/core/param, desc: "against the import arrows"}
            - {pkg: github.com/kazami/kazami/internal/core/asset, desc: "against the import arrows"}
        below-message:
          list-mode: lax
          files: ["${base-path}/internal/core/**", "!$test", "!**/core/{message,script,track,timeline,arrange,document,engine,editor}/**"]
          deny:
            - {pkg: github.com/kazami/kazami/internal/core/message, desc: "against the import arrows"}
        below-timeline:
          list-mode: lax
          files: ["${base-path}/internal/core/**", "!$test", "!**/core/{script,track,timeline,arrange,document,engine,editor}/**"]
          deny:
            - {pkg: github.com/kazami/kazami/internal/core/script, desc: "against the import arrows"}
            - {pkg: github.com/kazami/kazami/internal/core/track, desc: "against the import arrows"}
            - {pkg: github.com/kazami/kazami/internal/core/timeline, desc: "against the import arrows"}
            - {pkg: github.com/kazami/kazami/internal/core/arrange, desc: "against the import arrows"}
        below-document:
          list-mode: lax
          files: ["${base-path}/internal/core/**", "!$test", "!**/core/{document,engine,editor}/**"]
          deny:
            - {pkg: github.com/kazami/kazami/internal/core/document, desc: "against the import arrows"}
        below-engine:
          list-mode: lax
          files: ["${base-path}/internal/core/**", "!$test", "!**/core/{engine,editor}/**"]
          deny:
            - {pkg: github.com/kazami/kazami/internal/core/engine, desc: "against the import arrows"}
        below-editor:
          list-mode: lax
          files: ["${base-path}/internal/core/**", "!$test", "!**/core/editor/**"]
          deny:
            - {pkg: github.com/kazami/kazami/internal/core/editor, desc: "against the import arrows"}
        shaders:
          list-mode: lax
          files: ["${base-path}/shaders/**", "!$test"]
          allow: [github.com/kazami/kazami/shaders]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        render:
          list-mode: lax
          files: ["${base-path}/render/**", "!$test"]
          allow: [github.com/kazami/kazami/render, github.com/kazami/kazami/internal/picture, github.com/kazami/kazami/internal/core/display, github.com/kazami/kazami/internal/core/particle, github.com/kazami/kazami/internal/core/show, github.com/kazami/kazami/internal/layout, github.com/kazami/kazami/internal/typeface, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/loaders, github.com/kazami/kazami/shaders]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        picture:
          list-mode: lax
          files: ["${base-path}/internal/picture/**", "!$test", "!**/inspect/**"]
          allow: [github.com/kazami/kazami/internal/picture, github.com/kazami/kazami/internal/core/display, github.com/kazami/kazami/internal/core/show, github.com/kazami/kazami/internal/typeface, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        inspect:
          list-mode: lax
          files: ["${base-path}/internal/picture/inspect/**", "!$test"]
          allow: [github.com/kazami/kazami/internal/picture, github.com/kazami/kazami/internal/core/display, github.com/kazami/kazami/internal/core/engine, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        text:
          list-mode: lax
          files: ["${base-path}/internal/layout/**", "${base-path}/internal/typeface/**", "!$test"]
          allow: [github.com/kazami/kazami/internal/typeface, github.com/kazami/kazami/internal/core/show, github.com/kazami/kazami/loaders]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        app:
          list-mode: lax
          files: ["${base-path}/internal/app/**", "!$test"]
          deny: [{pkg: github.com/kazami/kazami/scene, desc: "it only names things for the library; import their owner"}]
        ui:
          list-mode: lax
          files: ["${base-path}/ui/**", "!$test", "!**/kittest/**"]
          allow: [github.com/kazami/kazami/ui, github.com/kazami/kazami/internal/picture, github.com/kazami/kazami/internal/layout, github.com/kazami/kazami/internal/core, github.com/kazami/kazami/internal/typeface, github.com/kazami/kazami/internal/app/clipping, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/loaders, github.com/kazami/kazami/render]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        assets:
          list-mode: lax
          files: ["${base-path}/assets/**", "!$test"]
          allow: [github.com/kazami/kazami/assets, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/loaders]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        main:
          list-mode: lax
          files: ["${base-path}/main.go"]
          allow: [github.com/kazami/kazami/internal/app/cli]
          deny: [{pkg: github.com/kazami/kazami, desc: "main only starts the command line"}]
        imgui:
          list-mode: lax
          files: ["$all", "!${base-path}/ui/**"]
          deny: [{pkg: github.com/AllenDang/cimgui-go, desc: "only ui uses ImGui, so that headless builds stay quick"}]
        pure-core:
          list-mode: lax
          files: ["${base-path}/rig/**", "${base-path}/motion/**", "${base-path}/ik/**", "${base-path}/sim/**", "${base-path}/loaders/**", "${base-path}/scene/**", "${base-path}/internal/core/**"]
          deny: [{pkg: github.com/go-gl/gl/, desc: "the core is pure Go"}, {pkg: github.com/go-gl/glfw, desc: "the core is pure Go"}]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
