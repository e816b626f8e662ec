package detect

// ThoroughSession returns a session that diagnoses every trace, known bug or not.
func ThoroughSession(d *Detector) *Session {
	s := d.NewSession()
	s.thorough = true
	return s
}
