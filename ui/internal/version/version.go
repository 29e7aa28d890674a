// Package version says which release of Repwright this is, for the command line and the about box.
package version

import (
	"cmp"
	"runtime/debug"
)

const modulePath = "github.com/repwright/repwright"

// release is set by the linker in packaged builds.
var release string

// String returns Repwright's own version, also inside a team's program that imports it.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if ok && release == "" {
		for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if module.Path == modulePath && module.Version != "(devel)" {
				return cmp.Or(module.Version, "devel")
			}
		}
	}
	return cmp.Or(release, "devel")
}
