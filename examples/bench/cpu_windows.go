package main

import (
	"syscall"
	"time"
)

// cpuTime returns what this process has used so far, in the kernel too.
func cpuTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess() // neither call fails for this process
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	span := func(t syscall.Filetime) time.Duration {
		return time.Duration(uint64(t.HighDateTime)<<32|uint64(t.LowDateTime)) * 100 * time.Nanosecond
	}
	return span(kernel) + span(user)
}
