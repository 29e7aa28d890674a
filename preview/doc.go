// Package preview turns a design and its runs into answers: what each field costs, what a scenario sends to
// whom, why a client has or lacks something, and which settings would send less. The command line and the
// editor both show these answers, and compute none of their own.
package preview
