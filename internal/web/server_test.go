package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestGuards(t *testing.T) {
	server, err := listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.close()
	server.publish(state{})
	go func() {
		<-server.actions
		server.publish(state{})
	}()
	const undo = `{"version":1,"kind":"undo"}`
	for _, c := range []struct {
		name, url, host, origin, body string
		want                          int
	}{
		{name: "wrong token", url: strings.Replace(server.url, server.token, "guess", 1), body: undo, want: http.StatusForbidden},
		{name: "another host", url: server.url, host: "example.invalid:80", body: undo, want: http.StatusForbidden},
		{name: "another origin", url: server.url, origin: "http://example.invalid", body: undo, want: http.StatusForbidden},
		{name: "too large", url: server.url, body: `{"answer":"` + strings.Repeat("a", maxRequest) + `"}`,
			want: http.StatusRequestEntityTooLarge},
		{name: "a command", url: server.url, body: `{"version":1,"command":["true"]}`, want: http.StatusBadRequest},
		{name: "a sound action", url: server.url, body: undo, want: http.StatusOK},
		{name: "the same from a second tab", url: server.url, body: undo, want: http.StatusConflict},
	} {
		request, err := http.NewRequest(http.MethodPost, c.url+"act", strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != c.want {
			t.Errorf("%s: status %d, want %d", c.name, response.StatusCode, c.want)
		}
	}
}
