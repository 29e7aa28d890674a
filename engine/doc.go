// Package engine replicates a game's objects from a server to its clients, as a schema describes.
//
// A [Server] holds the objects. [Bind] ties a class to a Go struct, to spawn and edit them; each [Server.Tick]
// then sends every client what is due to it. A [Client] holds that client's copies, and [Watch] ties those to a
// Go struct in turn. Calls go both ways.
//
// The engine has no socket, clock or goroutine of its own. Packets come and go through a [Link], which packages
// udp, quic and ws provide, and the time is an argument.
//
// # Goroutines
//
// A Server, and everything that it hands out, belongs to one goroutine at a time; so does a Client. Callbacks run
// on that goroutine, inside Receive, Tick or Update, and may use the whole API except those three methods. The one
// exception is opted into with ServerOptions.Workers.
package engine
