// Package preview turns a design and its runs into answers. The command line and the editor both show these
// answers, and compute none of their own. The JSON names of a result are those that its command prints.
//
// From a schema alone:
//   - [Costs] gives the least and the most bits of every field, struct, class and call.
//   - [Encode] takes one value through the whole pipeline.
//
// By playing a scenario on a real server and real clients:
//   - [Simulate] measures what was sent to whom, and judges the scenario's expectations.
//   - [WriteReport] puts the same figures on a page, with charts.
//   - [Why] tells why a client has or lacks an object or a field.
//   - [Tune] finds settings that send less.
//   - [Sweep] tries several values of one setting, and sets bytes against error.
//
// As one client:
//   - [Connect] logs what a live server sends, and [Replay] what a recording holds.
package preview
