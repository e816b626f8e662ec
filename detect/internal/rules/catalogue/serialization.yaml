version: 1
rules:
  - id: gson-cycle
    title: Gson follows fields that lead back
    cause: serialization-cycle
    tier: role
    confidence: high
    loop: gson.ReflectiveTypeAdapterFactory$*.write | gson.ObjectNavigator.accept
    without: app
    summary: Gson follows fields that lead back to an object that it is already writing
    why: Gson writes every field that is neither static nor transient, and does not remember where it has been. A parent and a child that refer to each other never end, and neither does a framework object such as a Context, a Thread or a Hibernate proxy.
    fix: Mark the back-reference transient[[ in the object that {caller} serializes]], or leave it out with @Expose or an ExclusionStrategy. If the object holds a framework object, copy the data into a plain class first.
    blame: [caller of gson.*.*]
    blame-why: hands the cyclic object to Gson
    broken: class Line { Order order; }
    fixed: class Line { transient Order order; }
    confirm: Serialize into a StringWriter, catch the error and print the start of the output. The field names that repeat are the cycle.
    example: com.google.gson.internal.bind.TypeAdapterRuntimeTypeWrapper.write com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$1.write com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$Adapter.write
    near-miss: com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$Adapter.write com.google.gson.Gson.toJson app.Order.toString app.OrderAdapter.write
