package message

import (
	"strings"

	"github.com/kazami/kazami/internal/core/param"
)

// GroupReset puts chains back on the pose. With Reinit it also drops their gusts, forces and multipliers.
type GroupReset struct {
	Groups string
	Reinit bool
}

// IsPattern reports whether a table's tag stands for several groups.
func IsPattern(tag string) bool { return tag == Every || strings.HasSuffix(tag, ".*") }

func init() {
	defineEdit("GROUP_ADD|model|tag|root...", Form{Op: Add, Reach: Models, Lists: []string{param.Groups}, names: []string{"the tag"}}, func(a *arguments, e *Edit) {
		roots := append([]string{a.text("a root bone")}, a.rest()...)
		if e.Values = param.ValuesOf(param.Group{Roots: &roots}); IsPattern(e.Names[0]) {
			a.fail("the tag: %q is a pattern", e.Names[0])
		}
	})
	defineEdit("GROUP_SET|groups|Name=value...", Form{Reach: Groups, Named: true, table: param.SchemaOf[param.Group]()}, nil)
	defineEdit("GROUP_DELETE|groups", Form{Op: Delete, Reach: OwnGroups}, nil)
	define("GROUP_RESET|groups", func(a *arguments) GroupReset { return GroupReset{a.groups(), false} })
	define("GROUP_REINIT|groups", func(a *arguments) GroupReset { return GroupReset{a.groups(), true} })

	collider := param.SchemaOf[param.Collider]()
	defineEntries("COLLIDER_SET|groups|name|Name=value...", "COLLIDER_DELETE|groups|name", OwnGroups, param.Colliders, collider, "the name")
	defineEntries("WORLD_COLLIDER_SET|name|Name=value...", "WORLD_COLLIDER_DELETE|name", Document, param.Colliders, collider, "the name")
	defineEntries("LINK_SET|groups|bone|bone[|Name=value...]", "LINK_DELETE|groups|bone|bone",
		OwnGroups, param.Links, param.SchemaOf[param.Link](), "the first bone", "the second bone")
	defineEntries("SYNC_SET|groups|bone[|Name=value...]", "SYNC_DELETE|groups|bone", OwnGroups, param.SyncBones, param.SchemaOf[param.SyncBone](), "the bone")
	defineEntries("CLOTH_SET|model|name|Name=value...", "CLOTH_DELETE|model|name", Models, param.Cloths, param.SchemaOf[param.Cloth](), "the name")
	defineEntries("NOTIFY_SET|model|name|Name=value...", "NOTIFY_DELETE|model|name", Models, param.Notifies, param.SchemaOf[param.Notify](), "the name")
}
