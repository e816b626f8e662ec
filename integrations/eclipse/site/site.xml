<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="whyloop.feature" version="1.0.0" url="features/whyloop.feature_1.0.0.jar">
    <category name="whyloop"/>
  </feature>
  <category-def name="whyloop" label="whyloop"/>
</site>
