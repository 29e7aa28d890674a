package server

// Config returns the server's settings, which the caller must not change.
func (s *Server) Config() *Config { return &s.config }
