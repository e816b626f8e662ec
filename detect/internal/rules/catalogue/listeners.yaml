version: 1
rules:
  - id: hibernate-flush-callback
    title: An entity callback causes another flush
    cause: listener-reentry
    loop: hibernate.{DefaultAutoFlushEventListener,DefaultPreFlushEventListener,DefaultFlushEventListener,SessionImpl}.{onAutoFlush,onAutoPreFlush,onFlush,autoFlushIfRequired,autoPreFlush,flush,doFlush}
    with:
      - app
    without: app:*.{isValid,hashCode,equals,toString}
    summary: "{blame} runs during a flush and causes another"
    why: Hibernate calls `@PreUpdate` and `@PrePersist` methods and interceptors while it flushes. A query made there flushes first, finds the same changed entity, and calls them again.
    fix: Do not query or save from {blame}. Take what it needs from memory, or run the query with `FlushModeType.COMMIT` or in a new transaction.
    variants:
      - for: Spring Data's auditing
        frames: springframework.data.auditing.*.*
        why: Spring asks the AuditorAware while Hibernate flushes. A query made there flushes first, finds the same changed entity, and asks again.
        fix: Do not query from {blame}. Take the user from the security context, or run the query in a `REQUIRES_NEW` transaction.
    blame: ["callee of hibernate.*.{onAutoFlush,onAutoPreFlush,onFlush,autoFlushIfRequired,autoPreFlush,flush,doFlush}"]
    blame-why: uses the session during a flush
    confirm: It happens only when an entity has been changed in the transaction.
    example: org.hibernate.event.internal.DefaultAutoFlushEventListener.onAutoFlush org.hibernate.internal.SessionImpl.autoFlushIfRequired shop.Auditor.getCurrentAuditor org.hibernate.jpa.event.internal.CallbackRegistryImpl.preUpdate
    near-miss: shop.Buffer.flush shop.Buffer.write

  - id: validator-flushes
    title: A validator triggers validation
    cause: listener-reentry
    loop: hibernate.BeanValidationEventListener.{validate,onPre*}
    with:
      - app:*.isValid
    summary: "{blame} runs a query, which flushes the entity and validates it again"
    why: Hibernate validates an entity when it flushes it, and flushes before a query. A constraint validator that queries the database starts the flush that called it.
    fix: Run the query in {blame} with `FlushModeType.COMMIT` or in a new transaction, or turn validation on flush off with `jakarta.persistence.validation.mode=none` and validate before saving.
    blame: ["app:*.isValid"]
    blame-why: queries during a flush
    confirm: autoFlushIfRequired stands between the query and the validator in the loop.
    example: shop.UniqueEmail.isValid org.hibernate.cfg.beanvalidation.BeanValidationEventListener.validate org.hibernate.internal.SessionImpl.autoFlushIfRequired jdk.proxy2.$Proxy90.existsByEmail
    near-miss: shop.Form.isValid shop.Section.isValid

  - id: database-trigger
    title: A trigger changes its own table
    cause: listener-reentry
    loop: h2.TriggerObject.fire* | hsqldb.TriggerDef*.pushPair
    summary: the trigger [[{class} ]]runs a statement that fires it again
    why: A statement run by a trigger fires triggers like any other.
    fix: Make {class|it} a BEFORE trigger that changes the new row in place, or skip the statement when the row already has the value.
    blame: ["app:*.fire"]
    blame-why: changes the table that it watches
    confirm: Drop the trigger. The statement then succeeds.
    example: org.h2.jdbc.JdbcStatement.execute shop.Stamp.fire org.h2.schema.TriggerObject.fireRow org.h2.command.dml.Update.update
    near-miss: shop.Cannon.fire shop.Cannon.reload

  - id: swing-table-listener
    title: A TableModelListener changes its table
    cause: listener-reentry
    loop: javax.swing.AbstractTableModel.fireTableChanged
    with:
      - app
    summary: "{blame} changes the table model whose changes it listens to"
    why: setValueAt tells all listeners at once, even where the value is the same, and that includes the listener which called it.
    fix: In {blame}, return early for the column that it writes, by `e.getColumn()`. Better, compute that column in the model's `getValueAt`.
    blame: [callee of javax.swing.AbstractTableModel.fireTableChanged]
    blame-why: changes the model during its event
    confirm: Print `e.getColumn()`. After the first event it is always the written column.
    example: javax.swing.table.AbstractTableModel.fireTableChanged javax.swing.table.DefaultTableModel.setValueAt shop.Sheet.tableChanged
    near-miss: shop.Sheet.getValueAt shop.Sheet.sum

  - id: swing-listener
    title: A Swing listener changes what it listens to
    cause: listener-reentry
    loop: javax.swing.*.fire{Action,State,Item,Value,Selection,Contents,Caret,Tree,Adjustment,Insert,Remove,Changed}* | java.beans.PropertyChangeSupport.fire* | swt.EventTable.sendEvent
    with:
      - app
    summary: "{blame} changes a component or property whose events lead back to it"
    why: Setters such as setValue and setSelected notify listeners before they return, whether the user or the program made the change. Two components that update each other do the same.
    fix: In {blame}, set the value only if it differs, or return early while a boolean field says that an update is under way.
    blame: ["callee of *.{fire*,sendEvent}"]
    blame-why: raises the event that it handles
    confirm: The setter just above the listener in the loop raises the event.
    example: javax.swing.AbstractSpinnerModel.fireStateChanged javax.swing.SpinnerNumberModel.setValue shop.Form.stateChanged
    near-miss: shop.Form.actionPerformed shop.Form.submit

  - id: javafx-listener
    title: A JavaFX listener changes what it observes
    cause: listener-reentry
    loop: javafx.{ExpressionHelper*,ListListenerHelper*,MapListenerHelper*}.fireValueChangedEvent
    with:
      - app
    summary: "{blame} changes a property whose changes lead back to it"
    why: A property notifies its listeners from inside set. The loop ends only when a value stops changing, which two lossy conversions or a listener that always edits the value never reach.
    fix: In {blame}, set the value only if it differs, or guard it with a flag. Filter text with a `TextFormatter`, and link two properties with `bindBidirectional`.
    blame: [callee of javafx.*.fireValueChangedEvent]
    blame-why: sets the property that it observes
    confirm: Print the old and new values. They never settle.
    example: com.sun.javafx.binding.ExpressionHelper.fireValueChangedEvent javafx.beans.property.StringPropertyBase.set shop.Form.lambda$bind$0
    near-miss: shop.Form.changed shop.Form.update

  - id: android-text-watcher
    title: A TextWatcher sets the text that it watches
    cause: listener-reentry
    loop: android.widget.TextView.send{After,On,Before}TextChanged
    with:
      - app
    summary: "{blame} sets the text that it watches"
    why: setText and every edit of the Editable call the watchers before they return, even where the text is the same.
    fix: In {blame}, skip the change when the text is already right, or call `removeTextChangedListener` before it and `addTextChangedListener` after.
    blame: ["app:*.{after,on,before}TextChanged"]
    blame-why: changes the text during its own event
    broken: |
      public void afterTextChanged(Editable s) { field.setText(format(s)); }
    fixed: |
      public void afterTextChanged(Editable s) {
        String t = format(s);
        if (!t.contentEquals(s)) field.setText(t);
      }
    confirm: The frame that calls setText in the loop makes the change. Two fields may be updating each other.
    unproved: Android does not run on a plain JVM. The platform's method names were checked against Android 15 by reading.
    example: android.widget.TextView.sendAfterTextChanged android.widget.TextView.setText shop.Form$1.afterTextChanged
    near-miss: android.widget.TextView.setText shop.Label.setTypeface

  - id: android-listener
    title: An Android listener triggers its own event
    cause: listener-reentry
    loop: android.{CompoundButton,RadioGroup,View}.{check,performClick,callOnClick,requestFocus,clearFocus} | android.{BottomNavigationView,NavigationBarView,TabLayout}.{setSelectedItemId,selectTab} | androidx.ViewPager*.setCurrentItem | android.SharedPreferencesImpl$EditorImpl.notifyListeners
    with:
      - app:*.{on*,lambda$*,*$lambda*}
    summary: "{blame} calls {frame}, which calls it back"
    why: A view calls its listener for changes made by the program too, before the call returns.
    fix: In {blame}, call the shared code directly instead of {frame}, or set the listener to null for the change and restore it afterwards.
    blame: ["app:*.{on*,lambda$*,*$lambda*}"]
    blame-why: triggers the event that it handles
    broken: |
      public void onClick(View button) { button.performClick(); }
    fixed: |
      public void onClick(View button) { submit(); }
    confirm: One tap is enough to start it.
    unproved: Android does not run on a plain JVM. The platform's method names were checked against Android 15 by reading.
    example: android.view.View.performClick shop.Form.onClick
    near-miss: shop.Form.onClick shop.Form.submit

  - id: android-database-reopened
    title: SQLiteOpenHelper opens the database while it creates it
    cause: lazy-init-reentry
    loop: android.SQLiteOpenHelper.get{Writable,Readable}Database | androidx.RoomOpenHelper.on*
    with:
      - app:*.{onCreate,onUpgrade,onOpen}
    summary: "{blame} opens the database that is being opened"
    why: onCreate and onUpgrade run inside getWritableDatabase. A second helper made there finds the database unfinished and calls them again.
    fix: In {blame}, use the `SQLiteDatabase` that is passed in, and hand it to any method that fills the tables.
    blame: ["app:*.{onCreate,onUpgrade,onOpen}"]
    blame-why: opens the database again
    broken: |
      public void onCreate(SQLiteDatabase db) {
        seed(new Helper(context).getWritableDatabase());
      }
    fixed: |
      public void onCreate(SQLiteDatabase db) { seed(db); }
    confirm: It happens only on a fresh install or an upgrade.
    unproved: Android does not run on a plain JVM. The platform's method names were checked against Android 15 by reading.
    example: android.database.sqlite.SQLiteOpenHelper.getWritableDatabase shop.Helper.seed shop.Helper.onCreate android.database.sqlite.SQLiteOpenHelper.getDatabaseLocked
    near-miss: shop.Screen.onCreate shop.Screen.restart

  - id: bukkit-event
    title: A Bukkit or Forge listener causes its own event
    cause: listener-reentry
    loop: bukkit.RegisteredListener.callEvent | fml.EventBus.post | minecraftforge.{EventBus,EventBusImpl,CancellableEventBusImpl}.{post,fire} | neoforged.EventBus.post
    with:
      - app
    summary: "{blame} does something that raises its event again"
    why: Calls that damage, teleport or break something raise their event before they return, also when a listener makes them.
    fix: In {blame}, change the event itself. Otherwise keep the entity in a set while you act and ignore events for it, or act on the next tick. As a player or server owner, update or remove the mod that holds {class}.
    variants:
      - for: Bukkit
        frames: bukkit.*.*
        fix: In {blame}, change the event itself, with `setDamage` or `setTo` for example. Otherwise keep the entity in a set while you act and ignore events for it, or act on the next tick. As a server owner, update or remove the plugin that holds {class}.
    blame: ["callee of *.{callEvent,post,fire}"]
    blame-why: causes the event that it handles
    confirm: Start without that plugin or mod. Where two are in the loop, each answers the other's event.
    example: org.bukkit.plugin.RegisteredListener.callEvent org.bukkit.plugin.SimplePluginManager.callEvent org.bukkit.craftbukkit.entity.CraftLivingEntity.damage arena.Combat.onHit
    near-miss: arena.Combat.onHit arena.Combat.applyBonus

  - id: spring-event
    title: A Spring listener publishes the event that it handles
    cause: listener-reentry
    loop: springframework.SimpleApplicationEventMulticaster.{multicastEvent,invokeListener}
    with:
      - app
    summary: "{blame} publishes an event that leads back to it"
    why: publishEvent calls the listeners before it returns. A listener for a broad type also receives what it publishes, and so does one that saves an entity or refreshes the context.
    fix: Narrow the event type or the condition of {blame}, or publish a different type from it.
    blame: [callee of springframework.SimpleApplicationEventMulticaster.*]
    blame-why: publishes while it handles an event
    confirm: Print the event's class on entry.
    example: org.springframework.context.event.SimpleApplicationEventMulticaster.multicastEvent org.springframework.context.support.AbstractApplicationContext.publishEvent shop.Audit.on
    near-miss: shop.Audit.on shop.Audit.record

  - id: livedata-observer
    title: An observer notifies the adapter or LiveData that it observes
    cause: listener-reentry
    loop: androidx.LiveData.{considerNotify,dispatchingValue} | android.DataSetObservable.notifyChanged | androidx.RecyclerView$AdapterDataObservable.notify*
    with:
      - app
    summary: "{blame} causes the notification that it handles"
    why: Observers are called before the change returns, so one that notifies the adapter is called again.
    fix: In {blame}, update the views without notifying the adapter that it observes.
    variants:
      - for: LiveData
        frames: androidx.LiveData.*
        why: A new observer is called at once with the current value. One that makes and observes a further LiveData on each call never returns.
        fix: In {blame}, do not observe or set another `LiveData` that leads back to it. Derive the second value with `map` or `switchMap`, and observe once.
    blame: ["callee of *.{considerNotify,notifyChanged}"]
    blame-why: changes what it observes
    broken: |
      public void onChanged() { adapter.notifyDataSetChanged(); }
    fixed: |
      public void onChanged() {
        emptyView.setVisibility(adapter.isEmpty() ? VISIBLE : GONE);
      }
    confirm: The call just above the observer in the loop notifies again.
    unproved: Android does not run on a plain JVM. The platform's method names were checked against Android 15 by reading.
    example: android.database.DataSetObservable.notifyChanged android.widget.BaseAdapter.notifyDataSetChanged shop.Screen$1.onChanged
    near-miss: shop.Adapter.notifyDataSetChanged

  - id: android-back-callback
    title: A back callback presses back
    cause: listener-reentry
    loop: androidx.OnBackPressedDispatcher*.onBackPressed
    with:
      - app
    summary: "{blame} calls onBackPressed, which calls it back"
    why: The dispatcher gives each press to the topmost enabled callback, and that is still the one which is running.
    fix: In {blame}, set `isEnabled` to false before passing the press on, or call `finish` or `popBackStack` instead.
    blame: [callee of androidx.OnBackPressedDispatcher*.onBackPressed]
    blame-why: presses back while it handles a press
    broken: |
      override fun handleOnBackPressed() { dispatcher.onBackPressed() }
    fixed: |
      override fun handleOnBackPressed() { isEnabled = false; dispatcher.onBackPressed() }
    confirm: One press of the back button is enough to start it.
    unproved: Android does not run on a plain JVM, and AndroidX is not on Maven Central. The rule was not checked against its code.
    example: androidx.activity.OnBackPressedDispatcher.onBackPressed androidx.activity.ComponentActivity.onBackPressed shop.Screen$1.handleOnBackPressed
    near-miss: shop.Screen.onBackPressed shop.Screen.leave

  - id: uncaught-handler-chain
    title: An uncaught exception handler passes the exception to itself
    cause: exception-cycle
    loop: app:*.uncaughtException
    only: "*.uncaughtException"
    summary: "{blame} passes the exception on to a handler that leads back to it"
    why: The handler forwards to the default handler, and is the default handler by now. It read the old one too late, or was installed twice.
    fix: Read `Thread.getDefaultUncaughtExceptionHandler` once, before {class} is installed, and install it only once.
    alternative: {cause: wrapper-chain, check: "Count the handler's instances with `jmap -histo`: thousands mean that it is installed again and again."}
    blame: ["app:*.uncaughtException"]
    blame-why: forwards to itself
    confirm: In a debugger, the saved handler is the handler itself.
    example: shop.Crashes.uncaughtException java.lang.ThreadGroup.uncaughtException
    near-miss: shop.Crashes.report shop.Crashes.send
