package keys

// Capture is a scenario's `capture`.
var Capture = define(Map{Name: "capture", What: "a capture", Short: "file", Keys: []Key{
	{Name: "file", Holds: Text, Required: true, Label: "File", Absent: "none", Help: "The capture's path, relative to the design."},
	{Name: "from", Holds: Time, Default: "0s", Label: "From", Help: "How far into the capture the scenario starts."},
	{Name: "budget", Holds: BitRate, Label: "Budget", Absent: "as captured", Help: "Replaces every client's budget."},
	{Name: "link", Holds: Nested("link"), Label: "Link", Absent: "as captured", Help: "Replaces every client's captured delay and loss."},
}})
