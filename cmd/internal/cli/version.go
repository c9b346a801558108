package cli

import "runtime/debug"

// releaseVersion is set by the linker in a release; see .goreleaser.yaml.
var releaseVersion string

// version is the release's, or else the module's as Go recorded it: in a clone, a pseudo-version
// that ends in the commit. "go run" records none, nor does a build outside a repository.
func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
