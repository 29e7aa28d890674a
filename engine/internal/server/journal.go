package server

// Config returns the server's settings, which the caller must not change.
func (s *Server) Config() *Config { return &s.config }

// Finished reports that the connection's link is closed, so that nothing more crosses it.
func (c *Conn) Finished() bool { return c.stage == finished }
