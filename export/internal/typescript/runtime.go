package typescript

import (
	"embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed runtime/*.ts
var runtimeFiles embed.FS

// The runtime's files keep to what these match: named imports at the top, with no renaming, and top-level names
// that differ from file to file. Type-checking an exported file shows any slip.
var (
	importLine    = regexp.MustCompile(`(?m)^import (type )?\{[^}]*\} from "\./(\w+\.ts)";\n`)
	reexportLine  = regexp.MustCompile(`(?m)^export (type )?\{([^}]*)\} from "\./(\w+\.ts)";\n`)
	exportKeyword = regexp.MustCompile(`(?m)^export `)
	commentOrWord = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|\w+`)
	blankLines    = regexp.MustCompile(`\n{3,}`)
)

// runtimeModule is the runtime's files, joined into one.
type runtimeModule struct {
	code    string
	exports []string // the types that a game sees
	toolkit []string // the values that generated code may use
	words   []string // every identifier in the code
}

var runtimeSource = sync.OnceValue(func() (m runtimeModule) {
	var code text
	seen := map[string]bool{}
	var typesOnly []string
	// A file follows those whose values it uses, since it may use them as it loads.
	var add func(name string)
	add = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		source := runtimeFile(name)
		for _, match := range importLine.FindAllStringSubmatch(source, -1) {
			if match[1] == "" {
				add(match[2])
			} else {
				typesOnly = append(typesOnly, match[2])
			}
		}
		source = exportKeyword.ReplaceAllString(importLine.ReplaceAllString(source, ""), "")
		code.line("// ---- %s\n\n%s", name, source)
	}
	for _, match := range reexportLine.FindAllStringSubmatch(runtimeFile("index.ts"), -1) {
		add(match[3])
		if names := strings.Fields(strings.ReplaceAll(match[2], ",", " ")); match[1] == "" {
			m.toolkit = append(m.toolkit, names...)
		} else {
			m.exports = append(m.exports, names...)
		}
	}
	for i := 0; i < len(typesOnly); i++ { //nolint:intrange // it grows
		add(typesOnly[i])
	}
	code.line("// No schema needs all of these. This keeps `noUnusedLocals` content, and a bundler still drops them.")
	code.line("void %s\n", tall("[", m.toolkit, "];"))
	code.line("export type %s", tall("{", m.exports, "};"))

	m.code = blankLines.ReplaceAllString(code.String(), "\n\n")
	for _, word := range commentOrWord.FindAllString(m.code, -1) {
		if word[0] != '/' {
			m.words = append(m.words, word)
		}
	}
	return m
})

func runtimeFile(name string) string {
	source, err := runtimeFiles.ReadFile("runtime/" + name)
	if err != nil {
		panic(err) // an import of a file that is not embedded
	}
	return strings.ReplaceAll(string(source), "\r\n", "\n") // as git may check it out on Windows
}
