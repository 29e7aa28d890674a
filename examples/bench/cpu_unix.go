//go:build unix

package main

import (
	"syscall"
	"time"
)

// cpuTime returns what this process has used so far, in the kernel too.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
