<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.startup">
    <startup class="whyloop.eclipse.test.Scenarios"/>
  </extension>
</plugin>
