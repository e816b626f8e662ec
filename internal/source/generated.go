package source

func isObjectMethod(name string) bool {
	return name == "toString" || name == "hashCode" || name == "equals"
}

// lombokAnnotation names the annotation that configures a generated method.
func lombokAnnotation(method string) string {
	if method == "toString" {
		return "ToString"
	}
	return "EqualsAndHashCode"
}

// generator names what writes a method that the class does not spell out, or is "".
func (c *class) generator(method string) string {
	if !isObjectMethod(method) || c.declares(method) {
		return ""
	}
	for _, annotation := range []string{lombokAnnotation(method), "Data", "Value"} {
		if c.annotations.has(annotation) {
			return "Lombok's @" + annotation
		}
	}
	switch {
	case c.valueType && c.file.isKotlin():
		return "The data class declaration"
	case c.valueType:
		return "The record declaration"
	}
	return ""
}

func (c *class) generates(method string) bool { return c.generator(method) != "" }

// generatedReads reports whether a generated toString, equals or hashCode reads a field of its class.
func (c *class) generatedReads(method string, f *field) bool {
	if c.valueType {
		return f.component
	}
	annotation := lombokAnnotation(method)
	lists := func(argument string) bool {
		return c.annotations.argument(annotation, argument).any(func(in tokens, i int) bool { return in[i].text == f.name })
	}
	switch {
	case f.annotations.has(annotation+".Exclude") || lists("exclude"):
		return false
	case f.annotations.has(annotation+".Include") || lists("of"):
		return true
	case c.annotations.argument(annotation, "of") != nil, c.annotations.argument(annotation, "onlyExplicitlyIncluded").has("true"):
		return false
	}
	return !f.static && (!f.transient || method == "toString")
}

// skippedBySerializers lists the annotations that take a field, or its back-reference, out of the walk.
var skippedBySerializers = []string{"JsonIgnore", "JsonBackReference", "JsonbTransient", "XmlTransient", "XStreamOmitField"}

func (f *field) isSerialized() bool {
	return !f.static && !f.transient && !f.annotations.has(skippedBySerializers...)
}
