package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// A refusal is an error with the status to answer it with.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

func statusOf(err error) int {
	if refused, is := errors.AsType[*refusal](err); is {
		return refused.status
	}
	if err != nil {
		return http.StatusInternalServerError
	}
	return http.StatusOK
}

// writeError answers with {"error": "..."}, or on the OTLP routes as that protocol asks.
func writeError(w http.ResponseWriter, r *http.Request, err error) {
	status := statusOf(err)
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	if r.URL.Path == logsPath || r.URL.Path == tracesPath {
		writeOTLPStatus(w, r, status, err.Error())
		return
	}
	writeJSON(w, status, map[string]string{"error": err.Error()})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // fails only when the client has gone
}
