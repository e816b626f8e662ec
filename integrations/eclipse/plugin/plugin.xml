<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.commands">
    <command id="whyloop.diagnose" name="Why does this loop?" categoryId="org.eclipse.debug.ui.category.run"
        description="Diagnose a suspended thread, a console or the selected text"
        defaultHandler="whyloop.eclipse.DiagnoseHandler"/>
  </extension>

  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <command commandId="whyloop.diagnose">
        <visibleWhen checkEnabled="false">
          <or>
            <with variable="activePart">
              <instanceof value="org.eclipse.ui.console.IConsoleView"/>
            </with>
            <with variable="selection">
              <instanceof value="org.eclipse.jface.text.ITextSelection"/>
            </with>
            <with variable="selection">
              <count value="1"/>
              <iterate>
                <or>
                  <instanceof value="org.eclipse.jdt.debug.core.IJavaThread"/>
                  <instanceof value="org.eclipse.jdt.debug.core.IJavaStackFrame"/>
                </or>
              </iterate>
            </with>
          </or>
        </visibleWhen>
      </command>
    </menuContribution>
  </extension>

  <extension point="org.eclipse.core.resources.markers" id="fix" name="whyloop">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
    <persistent value="false"/>
  </extension>

  <extension point="org.eclipse.ui.preferencePages">
    <page id="whyloop.preferences" name="whyloop" category="org.eclipse.debug.ui.DebugPreferencePage"
        class="whyloop.eclipse.Preferences"/>
  </extension>
</plugin>
