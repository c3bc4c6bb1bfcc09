<?xml version="1.0" encoding="UTF-8"?>
<dictionary name="tender">
  <class name="project" type="name">
    <field name="projectName"><keywords>项目名称|工程名称</keywords></field>
    <field name="projectNumber" type="code"><keywords>项目编号|招标编号</keywords></field>
  </class>
  <class name="organisation" type="organisation">
    <field name="buyer"><keywords>采购人|招标人</keywords></field>
  </class>
  <class name="amount" type="amount">
    <field name="budget"><keywords>预算金额</keywords></field>
  </class>
  <words name="party.buyer">采购人|招标人</words>
</dictionary>
