//go:build !linux && !darwin

package textfile

import (
	"io/fs"
	"os"
	"time"
)

// inherit does nothing here: a new file takes its owner and its access rules from its folder.
func inherit(*os.File, string, fs.FileInfo) error { return nil }

// claim does nothing here: abandoned goes by a file's age.
func claim(string) (release func()) { return func() {} }

// abandoned reports whether a temporary file has not been written to for a long time.
func abandoned(_ string, info fs.FileInfo) bool { return time.Since(info.ModTime()) > unclaimedTime }
