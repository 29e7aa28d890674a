package declare

import (
	"cmp"

	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

// readVersions reads the keys that say which clients may play.
func (l *loader) readVersions(top read.Settings) {
	d := l.design
	d.Version = model.Version(top.Int("version"))
	d.OldestVersion = cmp.Or(model.Version(top.Int("oldest_version")), d.Version)
	d.UpdateMessage = top.Text("update_message")
	for _, key := range []string{"oldest_version", "update_message"} {
		if top.Value(key) != nil && top.Value("version") == nil {
			l.Errorf(top.Key(key), "`%s` needs a `version`", key)
		}
	}
	if d.Version != 0 && d.OldestVersion > d.Version {
		l.Errorf(top.Raw("oldest_version"), "oldest_version (%d) is above version (%d), so no client could play", d.OldestVersion, d.Version)
	}
	if len(d.UpdateMessage) > limit.MessageBytes {
		l.Errorf(top.Raw("update_message"), "update_message is %d bytes long; the limit is %d", len(d.UpdateMessage), limit.MessageBytes)
	}
}

// readFitted reads the tables that `tune` wrote.
func (l *loader) readFitted(top read.Settings) {
	for _, pair := range l.Pairs(top.Raw("fitted"), "fitted", limit.FittedTables) {
		data, ok := l.Base64(pair.Value, "fitted")
		if !ok {
			continue
		}
		_, err := wire2.ParseFitted(data)
		if err != nil {
			l.Errorf(pair.Value, "the fitted table of %s is damaged, so remove it or tune again: %v", pair.Key.Value, err)
		}
		decl := model.Decl{Name: pair.Key.Value, Pos: read.At(pair.Key)}
		l.design.Fitted = append(l.design.Fitted, &model.Fitted{Decl: decl, Data: data})
	}
}
