package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sonde/sonde/internal/draw"
)

//go:embed page
var page embed.FS

const (
	maxRequest, maxLog, maxMatches = 64 << 10, 256 << 10, 20
	// pollTime is how long a page waits for news before it asks again.
	pollTime = 20 * time.Second
)

// server serves one search.
type server struct {
	// url is the link to open. Its path is the secret that every request needs.
	url   string
	token string
	local bool
	http  *http.Server
	// actions yields what people do. Each must be followed by publish, or be refused.
	actions chan action
	// acting is held from an action's check to its effect, so that of two with
	// the same version only one counts.
	acting sync.Mutex
	pages  atomic.Int32 // requests under way

	mutex   sync.Mutex
	state   state
	changed chan struct{} // closed, and replaced, by publish
}

// listen starts serving at an address such as 127.0.0.1:0.
func listen(address string) (*server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	at := listener.Addr().(*net.TCPAddr)
	s := &server{token: rand.Text(), local: at.IP.IsLoopback(), actions: make(chan action), changed: make(chan struct{})}
	host := at.IP.String()
	if at.IP.IsUnspecified() {
		host, _ = os.Hostname() // without one, the user fills it in
	}
	s.url = fmt.Sprintf("http://%s/%s/", net.JoinHostPort(host, strconv.Itoa(at.Port)), s.token)
	files, _ := fs.Sub(page, "page") // it is embedded
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /picture.css", func(w http.ResponseWriter, _ *http.Request) { send(w, "text/css", draw.Style) })
	routes.HandleFunc("GET /view", s.serveView)
	routes.HandleFunc("GET /picture", s.servePicture)
	routes.HandleFunc("GET /vertices", s.serveVertices)
	routes.HandleFunc("GET /log", s.serveLog)
	routes.HandleFunc("POST /act", s.serveAction)
	s.http = &http.Server{
		Handler: s.guard(http.StripPrefix("/"+s.token, routes)), ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: maxRequest,
	}
	go s.http.Serve(listener) // it ends with close
	return s, nil
}

// close stops the server, once the pages have had the last state.
func (s *server) close() {
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
	defer cancel()
	_ = s.http.Shutdown(ctx) // a page that waits for news is cut off
	_ = s.http.Close()
}

// publish replaces what the pages show.
func (s *server) publish(now state) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now.Version = s.state.Version + 1
	close(s.changed)
	s.state, s.changed = now, make(chan struct{})
}

// watched reports whether a page is open.
func (s *server) watched() bool { return s.pages.Load() > 0 }

func (s *server) current() (state, <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.state, s.changed
}

// guard refuses a request without the token, or from another site. A name in Host
// that is not this machine's is how a site gets round the browser's own checks.
func (s *server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, _ := net.SplitHostPort(r.Host)
		own, _ := os.Hostname()
		ip := net.ParseIP(host)
		knownHost := host == "localhost" || ip.IsLoopback() || !s.local && (ip != nil || strings.EqualFold(host, own))
		token, _, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		hasToken := inFolder && subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1
		if !knownHost || !hasToken || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "Open the link that sonde printed.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
		s.pages.Add(1)
		defer s.pages.Add(-1)
		next.ServeHTTP(w, r)
	})
}

func send(w http.ResponseWriter, kind, text string) {
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	_, _ = io.WriteString(w, text) // a page that has gone needs no answer
}

func sendJSON[T any](w http.ResponseWriter, value T) {
	text, _ := json.Marshal(value) // states hold only plain data
	send(w, "application/json", string(text))
}

// serveView waits until there is a state other than the one that the page has.
func (s *server) serveView(w http.ResponseWriter, r *http.Request) {
	now, changed := s.current()
	if now.Version == 0 || r.FormValue("after") == strconv.Itoa(now.Version) {
		select {
		case <-changed:
		case <-time.After(pollTime):
		case <-r.Context().Done():
		}
		now, _ = s.current()
	}
	sendJSON(w, now)
}

func (s *server) serveAction(w http.ResponseWriter, r *http.Request) {
	taken := action{refused: make(chan error, 1)}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&taken); err != nil {
		status := http.StatusBadRequest
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			status = http.StatusRequestEntityTooLarge
		}
		http.Error(w, err.Error(), status)
		return
	}
	s.acting.Lock()
	defer s.acting.Unlock()
	now, changed := s.current()
	if taken.Version != now.Version || now.Watching && !now.Over {
		http.Error(w, "The search has moved on, so that was not counted.", http.StatusConflict)
		return
	}
	select {
	case s.actions <- taken:
	case <-r.Context().Done():
		return
	}
	select {
	case reason := <-taken.refused:
		http.Error(w, reason.Error(), http.StatusUnprocessableEntity)
	case <-changed:
		now, _ = s.current()
		sendJSON(w, now)
	}
}

func (s *server) servePicture(w http.ResponseWriter, r *http.Request) {
	now, _ := s.current()
	if now.graph == nil {
		http.NotFound(w, r)
		return
	}
	search := *now.graph
	search.Focus = r.FormValue("focus")
	send(w, "image/svg+xml", search.Picture().SVG(false))
}

// serveVertices lists the names that hold some text, an exact match first.
func (s *server) serveVertices(w http.ResponseWriter, r *http.Request) {
	now, _ := s.current()
	matches, text := []string{}, r.FormValue("like")
	if now.graph != nil {
		graph := now.graph.File.Graph
		if _, exact := graph.Index(text); exact {
			matches = append(matches, text)
		}
		for v := 0; v < graph.Len() && len(matches) < maxMatches; v++ {
			if name := graph.Name(v); name != text && strings.Contains(strings.ToLower(name), strings.ToLower(text)) {
				matches = append(matches, name)
			}
		}
	}
	sendJSON(w, matches)
}

// serveLog sends the end of the output of the test with an id.
func (s *server) serveLog(w http.ResponseWriter, r *http.Request) {
	now, _ := s.current()
	id, _ := strconv.Atoi(r.FormValue("id")) // 0 is no test's
	entries, _ := os.ReadDir(now.logs)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), fmt.Sprintf("%04d-", id)) {
			continue
		}
		if log, err := os.Open(filepath.Join(now.logs, entry.Name())); err == nil {
			defer log.Close()
			_, _ = log.Seek(-maxLog, io.SeekEnd) // a shorter log is read from its start
			end, _ := io.ReadAll(io.LimitReader(log, maxLog))
			send(w, "text/plain", string(end))
			return
		}
	}
	http.Error(w, "There is no log of that test.", http.StatusNotFound)
}
