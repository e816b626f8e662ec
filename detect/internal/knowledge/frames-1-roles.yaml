# Roles that several kinds of fact, or the ranking of blame, refer to.
roles:
  # It only carries calls, so it says nothing of why they go round.
  bystander: >-
    method:doFilter doFilterInternal internalDoFilter proceed doProceed doPrivileged invokeJoinpoint invokeJoinpointUsingReflection
    | named:DirectExecutor SameThreadExecutor ImmediateExecutor SyncTaskExecutor SafeRunner Intrinsics TransactionInterceptor TransactionAspectSupport
    | under:java.util.stream. java.util.Spliterator java.lang.reflect. java.lang.invoke. kotlin.collections. kotlin.sequences. org.springframework.aop. org.springframework.cglib.
      org.codehaus.groovy.runtime.callsite. org.codehaus.groovy.reflection. org.codehaus.groovy.vmplugin. org.aspectj.runtime.
    | method:getProperty invokeMethod & !is:lined & *.*(*.groovy)
    | method:visitChildren & class:visits container
    | is:platform & method:forEach foreach forEachRemaining ifPresent
    | suffix:chain pipeline & method:next | suffix:filter & method:filter
  # Many callers share it, so a fault in it would have been found long ago.
  shared: >-
    class:abstract base util utils helper compat | suffix:filter bus dispatcher emitter support
    | method:accept visitChildren | verb:fire notify
  # So many run it that a method which could never return would not have been released.
  well-used: is:platform | *.{func_*,m_*_,method_*} & !is:app | under:net.minecraft.
  test: suffix:test tests spec suite it | class:test & method:setUp tearDown

  linking: is:jdk & method:loadClass linkCallSite linkMethod linkMethodHandleConstant | method:<clinit> | BootstrapMethodError.<init>
  # It runs because the overflow was caught on its way out, and the stack then ran out again.
  wraps-overflow: is:jdk & Pattern.error | method:<init> & named:InvocationTargetException UndeclaredThrowableException NestedServletException JsonMappingException

  # It goes through the elements of a collection.
  iterates: >-
    is:platform & method:forEach foreach forEachRemaining tryAdvance each collect map flatMap anyMatch allMatch fold foldLeft
  collection: >-
    !is:app & *{Map,Set,List,Bag,Collection,Queue,Deque,Hashtable,Vector}{,$*}.* | java.util.Arrays.{toString,deep*}
  accessor: verb:get set is has & !method:get set | method:size length name value
  logs: >-
    under:java.util.logging. org.slf4j. org.apache.log4j. org.apache.logging. ch.qos.logback. org.apache.commons.logging.
      org.jboss.logging. org.jboss.logmanager. org.apache.juli. timber.log. org.tinylog. com.google.common.flogger.
  prints: method:toString | is:own & *.to*String & !word:json xml yaml sql html | method:toDebugString inspect repr
  compares: method:hashCode equals compareTo deepEquals deepHashCode | is:own & method:compare hash computeHashCode calculateHashCode isEqual isEqualTo isEquivalent
  constructs: method:<init> & is:own & !is:throwable
  loads: >-
    class:loader classloader realm & word:class resource resources package & verb:load find get define search lookup loading
    | is:platform & method:loadClass findClass loadClassOrNull | suffix:classloader & verb:load find
    | *ClassLoader*.{load,find,try,getResource}*
  real-loader: is:platform & *Loader*.{loadClass*,findClass*,getResource*,findResource*,defineClass*} | java.lang.Class.forName*

  toolkit: >-
    under:java.awt. javax.swing. sun.awt. sun.swing. sun.lwawt. com.apple.laf. com.sun.java.swing. javafx.scene. com.sun.javafx. org.eclipse.swt.
      org.eclipse.jface.viewers. org.eclipse.draw2d. org.eclipse.ui.forms. android.view. android.widget. android.text. android.graphics. android.support.
      androidx.recyclerview. androidx.viewpager androidx.core.view. androidx.core.widget. androidx.coordinatorlayout. androidx.constraintlayout.
      androidx.appcompat. androidx.compose.ui.node. androidx.compose.ui.layout. com.google.android.material. com.badlogic.gdx.scenes. com.formdev.flatlaf.
  lays-out: >-
    word:layout relayout measure paint repaint scroll fling resize resized revalidate invalidate redraw reshape reflow insets padding
      preferred-size minimum-size maximum-size compute-size pref-width pref-height pref-size set-bounds set-size size-changed caret-location validate-tree
      client-area draw-rect draw-widget draw-contents offset-changed on-draw set-row-height & !word:layout-direction layout-inflater
    | is:own & method:onDraw dispatchDraw onSizeChanged onScrolled | is:own & !@toolkit & method:draw
  raises: >-
    verb:fire notify emit publish broadcast trigger announce | word:call-event send-event post-event raise-event dispatch-on call-listeners invoke-listeners invoke-listener
    | fabricmc.*{Event,Events,Callback}.lambda$* | suffix:bus & verb:post | suffix:store & verb:dispatch | is:jdk & *PropertyChangeSupport.fire* | java.util.Observable.notifyObservers
  handles: >-
    is:own & !@raises & verb:on after before | is:own & !@raises & word:changed performed updated invalidated property-change handle-event
      widget-selected modify-text insert-update remove-update
  # Minecraft's names are obfuscated in three ways: by Forge before and after 1.17, and by Fabric.
  game-updates: >-
    method:func_149695_a func_147460_e func_147459_d func_147444_c func_189540_a func_190524_a func_175685_c func_220069_a func_195593_d func_215697_a
      m_6861_ m_46586_ m_46672_ m_60690_ m_7417_ method_9612 method_8492 method_8452 method_26181 method_9559
      neighborChanged neighborUpdate onNeighborBlockChange onNeighborChange notifyBlockOfNeighborChange notifyBlocksOfNeighborChange
      notifyNeighborsOfStateChange updateNeighborsAt updateNeighborsAlways applyPhysics doPhysics
      func_70097_a func_70665_d m_6469_ m_6475_ method_5643 attackEntityFrom damageEntity hurt actuallyHurt
      func_147464_a func_147454_a func_149674_a func_180650_b
  types: >-
    word:type types generic generics wildcard typedef unify subtype supertype supertypes supers erasure erase
      type-variable type-argument type-arguments signature & !word:content-type mime-type media-type block-type with-type
  type-code: >-
    class:type types generic generics wildcard & !suffix:adapter wrapper parser serializer writer dispatcher & !@toolkit
    | named:TypeBinding MethodBinding ReferenceBinding ParameterizedTypeBinding TypeVariableBinding WildcardBinding CaptureBinding
    | package:types typechecker typer typeinfo lookup & !is:platform
  compiler: package:compiler javac nsc dotc jscomp typechecker catalyst planner calcite psi checkerframework weaver
