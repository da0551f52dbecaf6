<?xml version="1.0" encoding="UTF-8"?>
<fuzzySystem xmlns="http://www.ieee1855.org" name="fan">
  <knowledgeBase>
    <fuzzyVariable name="Heat" domainleft="0" domainright="40" type="input">
      <fuzzyTerm name="cool"><leftLinearShape param1="10" param2="20"/></fuzzyTerm>
      <fuzzyTerm name="hot"><rightLinearShape param1="20" param2="30"/></fuzzyTerm>
    </fuzzyVariable>
    <fuzzyVariable name="Damp" domainleft="0" domainright="100" type="input">
      <fuzzyTerm name="dry"><triangularShape param1="0" param2="0" param3="50"/></fuzzyTerm>
      <fuzzyTerm name="wet" complement="true"><leftLinearShape param1="50" param2="100"/></fuzzyTerm>
    </fuzzyVariable>
    <fuzzyVariable name="Speed" domainleft="0" domainright="10" type="output">
      <fuzzyTerm name="slow"><triangularShape param1="0" param2="2" param3="4"/></fuzzyTerm>
      <fuzzyTerm name="fast"><triangularShape param1="6" param2="8" param3="10"/></fuzzyTerm>
    </fuzzyVariable>
  </knowledgeBase>
  <mamdaniRuleBase name="main" activationMethod="MIN" andMethod="MIN" orMethod="MAX">
    <rule name="calm" connector="and" weight="1">
      <antecedent>
        <clause><variable>Heat</variable><term>cool</term></clause>
        <clause><variable>Damp</variable><term>dry</term></clause>
      </antecedent>
      <consequent><then><clause><variable>Speed</variable><term>slow</term></clause></then></consequent>
    </rule>
    <rule name="close" connector="or" weight="0.5">
      <antecedent>
        <clause><variable>Heat</variable><term>hot</term></clause>
        <clause><variable>Damp</variable><term>wet</term></clause>
      </antecedent>
      <consequent><then><clause><variable>Speed</variable><term>fast</term></clause></then></consequent>
    </rule>
    <rule name="clammy">
      <antecedent>
        <clause modifier="not"><variable>Heat</variable><term>hot</term></clause>
        <clause><variable>Damp</variable><term>wet</term></clause>
      </antecedent>
      <consequent><then><clause><variable>Speed</variable><term>slow</term></clause></then></consequent>
    </rule>
  </mamdaniRuleBase>
</fuzzySystem>
