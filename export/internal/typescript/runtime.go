package typescript

import (
	"embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

//go:embed runtime/*.ts
var runtimeFiles embed.FS

const (
	// indexFile lists the runtime's types that an export gives to the game, and leads to every other file.
	indexFile = "index.ts"
	// featuresFile lists the parts that not every schema needs.
	featuresFile = "features.ts"
)

var (
	importLine   = regexp.MustCompile(`(?m)^(?:import|export) (?:type )?\{[^}]*\} from "\./(\w+\.ts)";\n`)
	exportedType = regexp.MustCompile(`export type \{([^}]*)\}`)
	exportWord   = regexp.MustCompile(`(?m)^export `)
	numberLine   = regexp.MustCompile(`(?m)^(?:/\*\*.*\*/\n|//.*\n)*const [A-Z_0-9]+ = [0-9.* ]+;\n`)
	comment      = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/`)
	blankLines   = regexp.MustCompile(`\n{3,}`)
)

// runtimeModule is the runtime's files, joined into one.
//
// Joining takes no parser, because the files are formatted and keep to three rules: imports are by name with no
// renaming; no two files declare the same name; and the top level reads no other file's constant while it loads.
// Type-checking an exported file shows any slip.
type runtimeModule struct {
	numbers string // its numeric constants. A minifier writes out only those that come before all other code
	code    string
	exports []string // the types that a game sees
}

// joinRuntime returns the runtime without some of its features.
func joinRuntime(unused []feature) runtimeModule {
	sources := map[string]string{}
	var add func(file string)
	add = func(file string) {
		if sources[file] != "" {
			return
		}
		sources[file] = runtimeFile(file)
		if file == featuresFile {
			sources[file] = withoutFeatures(sources[file], unused)
		}
		for _, match := range importLine.FindAllStringSubmatch(sources[file], -1) {
			add(match[1])
		}
	}
	add(indexFile)

	var m runtimeModule
	for _, match := range exportedType.FindAllStringSubmatch(sources[indexFile], -1) {
		m.exports = append(m.exports, wordsOf(match[1])...)
	}
	delete(sources, indexFile)
	var code text
	for _, file := range slices.Sorted(maps.Keys(sources)) {
		body := exportWord.ReplaceAllString(importLine.ReplaceAllString(sources[file], ""), "")
		numbers := numberLine.FindAllString(body, -1)
		if numbers != nil {
			m.numbers += "\n// ---- " + file + "\n" + strings.Join(numbers, "")
		}
		code.line("\n// ---- %s\n\n%s", file, strings.TrimSpace(numberLine.ReplaceAllString(body, "")))
	}
	code.line("\nexport type %s", tall("{", m.exports, "};"))
	m.code = blankLines.ReplaceAllString(code.String(), "\n\n")
	return m
}

// runtimeWords returns every name in the whole runtime, the standard library's included. A design's types avoid them
// all, so that their names do not depend on its features.
var runtimeWords = sync.OnceValue(func() []string { return wordsOf(comment.ReplaceAllString(joinRuntime(nil).code, "")) })

func runtimeFile(name string) string {
	source, _ := runtimeFiles.ReadFile("runtime/" + name)   // it is embedded
	return strings.ReplaceAll(string(source), "\r\n", "\n") // as git may check it out on Windows
}

// withoutFeatures drops from featuresFile the import and the entry of each of some features.
func withoutFeatures(source string, unused []feature) string {
	var kept strings.Builder
	for line := range strings.Lines(source) {
		namesIt := func(f feature) bool {
			return line == "  "+string(f)+",\n" || strings.HasPrefix(line, "import { "+string(f)+" }")
		}
		if !slices.ContainsFunc(unused, namesIt) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func wordsOf(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
