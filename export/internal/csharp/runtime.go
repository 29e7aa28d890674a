package csharp

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"
)

//go:embed runtime/*.cs runtime/*/*.cs
var runtimeFiles embed.FS

// runtimeSource returns the runtime's files, joined. Each has its usings inside its namespace, so joining takes no parser,
// and a game's own global types hide nothing from it.
var runtimeSource = sync.OnceValue(func() string {
	var joined strings.Builder
	for _, folder := range []string{"runtime", "runtime/Links", "runtime/Internal"} {
		paths, _ := fs.Glob(runtimeFiles, folder+"/*.cs") // the pattern is well formed
		for _, path := range paths {
			joined.WriteString("\n// ---- " + path + "\n\n" + runtimeFile(path))
		}
	}
	return joined.String()
})

func runtimeFile(path string) string {
	source, _ := runtimeFiles.ReadFile(path)                // it is embedded
	return strings.ReplaceAll(string(source), "\r\n", "\n") // as git may check it out on Windows
}

var memberDeclaration = regexp.MustCompile(`(?m)^ {8}(?:public|internal) [^(={]*?(\w+)(?:<T>)?(?:\(|;| =| \{)`)

// inheritedMembers returns the names of the members of Replica and ReplicaFields, which a design's must not hide.
func inheritedMembers() (members []string) {
	for _, match := range memberDeclaration.FindAllStringSubmatch(runtimeFile("runtime/Replica.cs"), -1) {
		members = append(members, match[1])
	}
	return members
}
