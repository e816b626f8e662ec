<?xml version="1.0" encoding="UTF-8"?>
<feature id="whyloop.feature" label="whyloop" version="1.0.0" provider-name="The whyloop authors">
  <description>Says what loops in a Java stack, why, and where to fix it. Needs the whyloop program.</description>
  <license>MIT License</license>
  <plugin id="whyloop.eclipse" version="1.0.0" unpack="false"/>
</feature>
