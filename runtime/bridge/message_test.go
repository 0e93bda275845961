package bridge

import "testing"

func TestTheIDIsSalvagedFromEitherEnd(t *testing.T) {
	for _, c := range []struct{ head, tail, id string }{
		{`{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"id":1,"a":"xx`, `xx","id":2}}`, `7`},
		{`{"method":"tools/call","params":{"id":1,"a":"xx`, `xx","id":2},"jsonrpc":"2.0","id":"a\"b"}` + "\r\n", `"a\"b"`},
		{`{"method":"tools/call","params":{"id":1,"a":"xx`, `xx","id":2}}`, `null`},
	} {
		if m := salvage([]byte(c.head), []byte(c.tail)); string(m.ID) != c.id || m.Method != "tools/call" {
			t.Errorf("%s…%s: got %s of %q", c.head, c.tail, m.ID, m.Method)
		}
	}
}
