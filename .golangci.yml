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
        shaders:
          list-mode: lax
          files: ["${base-path}/shaders/**", "!$test"]
          allow: [github.com/kazami/kazami/shaders]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        render:
          list-mode: lax
          files: ["${base-path}/render/**", "!$test"]
          allow: [github.com/kazami/kazami/render, github.com/kazami/kazami/internal/picture, github.com/kazami/kazami/internal/core/display, github.com/kazami/kazami/internal/core/particle, github.com/kazami/kazami/internal/core/show, github.com/kazami/kazami/internal/layout, github.com/kazami/kazami/internal/typeface, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/loaders, github.com/kazami/kazami/scene, github.com/kazami/kazami/shaders]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        picture:
          list-mode: lax
          files: ["${base-path}/internal/picture/**", "!$test", "!**/inspect/**"]
          allow: [github.com/kazami/kazami/internal/picture, github.com/kazami/kazami/internal/core/display, github.com/kazami/kazami/internal/core/show, github.com/kazami/kazami/internal/typeface, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/scene]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        ui:
          list-mode: lax
          files: ["${base-path}/ui/**", "!$test", "!**/kittest/**"]
          allow: [github.com/kazami/kazami/ui, github.com/kazami/kazami/internal/picture, github.com/kazami/kazami/internal/layout, github.com/kazami/kazami/internal/core, github.com/kazami/kazami/internal/typeface, github.com/kazami/kazami/internal/app/clipping, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/loaders, github.com/kazami/kazami/scene, github.com/kazami/kazami/render]
          deny: [{pkg: github.com/kazami/kazami, desc: "against the import arrows"}]
        assets:
          list-mode: lax
          files: ["${base-path}/assets/**", "!$test"]
          allow: [github.com/kazami/kazami/assets, github.com/kazami/kazami/rig, github.com/kazami/kazami/motion, github.com/kazami/kazami/ik, github.com/kazami/kazami/sim, github.com/kazami/kazami/loaders, github.com/kazami/kazami/scene]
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
