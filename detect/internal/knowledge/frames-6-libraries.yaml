# What it mostly means when a loop lies in a family of libraries that no rule knows more exactly.
roles:
  interpreter: >-
    under:org.jruby. org.python.core. org.mozilla.javascript. jdk.nashorn.internal.runtime. org.openjdk.nashorn.internal.runtime. com.oracle.truffle.
      org.luaj.vm2. org.squiddev.cobalt. bsh. com.cloudbees.groovy.cps. lucee.runtime.type. net.sf.saxon.expr. org.renjin.eval. & !@prints & !@compares

kinds:
  - id: serializer-library
    has: >-
      under:com.google.gson. com.fasterxml.jackson. tools.jackson. org.codehaus.jackson. com.alibaba.fastjson com.squareup.moshi. kotlinx.serialization.
        com.thoughtworks.xstream. com.esotericsoftware.kryo. org.yaml.snakeyaml.representer. flexjson. net.sf.json. org.eclipse.yasson. org.apache.johnzon.
        com.sun.xml.bind. org.glassfish.jaxb. org.simpleframework.xml. org.apache.avro. io.protostuff. org.bson.codecs. org.modelmapper. org.dozer.
        ma.glasnost.orika. groovy.json. com.google.firebase.database.core.utilities.encoding. com.google.firebase.firestore.util.CustomClassMapper
        cn.hutool.json. org.json. com.rits.cloning. org.nustaq.serialization. com.caucho.hessian.
    without: method:toString hashCode equals & is:app
    for: {serialization-cycle: 5.1, constructor-cycle: -2}
    scaled: true
    family: roles
    says: "{frame} is part of a serializer"

  - id: container-library
    has: >-
      under:org.springframework.beans.factory. com.google.inject. org.jboss.weld. org.jvnet.hk2. org.koin. org.kodein. toothpick. io.micronaut.context.
        org.picocontainer. org.codehaus.plexus.component. org.eclipse.sisu. org.eclipse.aether. org.eclipse.e4.core.internal.di. org.apache.ivy.core.resolve.
        org.apache.maven.artifact.resolver. org.apache.maven.model.building. org.apache.felix.resolver. org.eclipse.osgi.internal.module. com.typesafe.config.impl.Resolve
    for: {dependency-cycle: 5}
    scaled: true
    family: roles
    says: "{frame} resolves what each thing depends on"

  # The interpreter's own frames repeat whatever the script does, and their names say nothing of it.
  - id: interpreter
    has: "@interpreter"
    shape: ["!irregular"]
    for: {mutual-recursion: 1.6, deep-input: -2.5, cyclic-data: -2, dispatch-loop: -2}
    scaled: true
    family: roles
    says: "{frame} runs a script, so the recursion is likely the script's"

  - id: symbol-completion
    has: "@compiler & class:namer namers completer completers symbol symbols denotation denotations implicits & !@prints"
    without: verb:parse | class:transformer traverser scanner
    for: {recursive-type: 7, deep-input: -1}
    scaled: true
    family: types
    says: "{frame} works out the type of a symbol, which needs that of the next"

  - id: mapping-model
    has: >-
      under:org.hibernate.sql.results.graph. org.hibernate.metamodel.mapping. & word:fetch fetches
      | under:org.jeasy.random. io.github.benas.randombeans. uk.co.jemos.podam. org.instancio. graphql.annotations. io.leangen. springfox.documentation.schema.
        com.github.victools.jsonschema. org.springframework.data.mapping. org.springframework.data.util.Type
    for: {recursive-type: 5}
    scaled: true
    family: roles
    says: "{frame} describes a class by its properties"

  # Each follows references that a file or a plan may point anywhere.
  - id: reference-graph
    has: >-
      under:org.apache.pdfbox. org.apache.fontbox. com.itextpdf. com.lowagie. org.apache.poi.ss.formula. org.apache.jena. org.semanticweb.owlapi. org.eclipse.emf.ecore.
        org.apache.calcite.rel.metadata. org.apache.calcite.plan.volcano. org.assertj.core.api.recursive. org.apache.batik.bridge. org.apache.lucene.facet.
      & !@prints & !@compares & !class:parser
    for: {cyclic-data: 3.6, wrong-target: -2}
    scaled: true
    family: roles
    says: "{frame} follows references that its input may point anywhere"

  - id: reference-resolution
    has: package:psi resolve & word:resolve multi-resolve process-declarations tree-walk-up | under:com.intellij.psi.impl.source.resolve.ResolveCache
    for: {dependency-cycle: 3.2}
    family: roles
    says: "{frame} resolves a reference, for which it needs another"

  # Generated code has expressions that are thousands deep, but never classes within classes.
  - id: through-declarations
    has: "@compiler & class:declaration & class:type method class | @compiler & word:class-def attrib-class class-declaration type-declaration"
    shape: ["!irregular"]
    for: {deep-input/cyclic: 4}
    says: every turn passes through a declaration in {frame}, and those are never nested so deeply
