// Package web is the arena's page: a third client, in TypeScript, for the same match.
//
// It is bundled when the server starts, from src and an export of the server's own schema, so the two cannot
// drift apart and the repository holds no built script. A real game would run its usual bundler instead.
package web

import (
	"embed"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/schema"
)

// Only editors and the type checker read this file, and git ignores it.
//go:generate go run github.com/repwright/repwright export ../../arena.yaml -o schema.ts

//go:embed index.html style.css src
var files embed.FS

// Handler serves the page, which connects to "play" beside it.
func Handler(s *schema.Schema) (http.Handler, error) {
	script, err := bundle(s)
	if err != nil {
		return nil, fmt.Errorf("building the web page: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /arena.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(script) // it fails only when the browser has gone
	})
	return mux, nil
}

func bundle(s *schema.Schema) ([]byte, error) {
	client, err := export.TypeScript(s)
	if err != nil {
		return nil, err
	}
	embedded := func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(a esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			return esbuild.OnResolveResult{Path: path.Join(path.Dir(a.Importer), a.Path), Namespace: "web"}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(a esbuild.OnLoadArgs) (_ esbuild.OnLoadResult, err error) {
			source := client
			if a.Path != "schema.ts" {
				source, err = files.ReadFile(a.Path)
			}
			return esbuild.OnLoadResult{Contents: new(string(source)), Loader: esbuild.LoaderTS}, err
		})
	}
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{"src/main.ts"},
		Bundle:      true,
		Format:      esbuild.FormatESModule,
		Target:      esbuild.ES2022,
		Plugins:     []esbuild.Plugin{{Name: "embedded", Setup: embedded}},
	})
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles[0].Contents, nil
}
