package value

// FlagWord returns 64 flags at once, starting at the flag 64 * word.
func (v *Value) FlagWord(word int) uint64 { return v.words[word] }

// SetFlagWord replaces the flags that FlagWord returns.
func (v *Value) SetFlagWord(word int, flags uint64) { v.words[word] = flags }
