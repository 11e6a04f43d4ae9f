<?xml version="1.0" encoding="UTF-8"?>
<dictionary lexapp="1" title="words" languages="en af">
  <fields>
    <declare name="entry" label="Entry" kind="group" role="entry" parents="" many="true"/>
    <declare name="headword" label="Headword" kind="text" role="headword" language="entry" parents="entry subentry phrase" many="true" required="true" prompted="true"/>
    <declare name="pos" label="Part of speech" kind="choice" role="pos" parents="entry subentry phrase sense">
      <choice value="noun" abbreviation="n."/>
      <choice value="verb" abbreviation="v."/>
      <choice value="adjective" abbreviation="adj."/>
      <choice value="adverb" abbreviation="adv."/>
      <choice value="pronoun" abbreviation="pron."/>
      <choice value="preposition" abbreviation="prep."/>
      <choice value="conjunction" abbreviation="conj."/>
      <choice value="determiner" abbreviation="det."/>
      <choice value="numeral" abbreviation="num."/>
      <choice value="auxiliary verb" abbreviation="aux."/>
      <choice value="particle" abbreviation="part."/>
      <choice value="interjection" abbreviation="interj."/>
      <choice value="ideophone" abbreviation="ideo."/>
      <choice value="proper noun" abbreviation="prop. n."/>
    </declare>
    <declare name="pronunciation" label="Pronunciation" kind="text" role="pronunciation" parents="entry subentry phrase" many="true"/>
    <declare name="form" label="Inflected form" kind="text" role="form" language="entry" parents="entry subentry phrase sense" many="true"/>
    <declare name="form_type" label="Kind of form" kind="choice" role="form_type" parents="form">
      <choice value="plural" abbreviation="pl."/>
      <choice value="singular" abbreviation="sg."/>
      <choice value="past"/>
      <choice value="past participle" abbreviation="pp."/>
      <choice value="comparative" abbreviation="comp."/>
    </declare>
    <declare name="variant" label="Variant" kind="text" role="variant" language="entry" parents="entry subentry phrase" many="true"/>
    <declare name="label" label="Label" kind="choice" role="label" parents="entry subentry phrase sense example" many="true">
      <choice value="formal" abbreviation="fml"/>
      <choice value="informal" abbreviation="infml"/>
      <choice value="old-fashioned" abbreviation="old"/>
      <choice value="figurative" abbreviation="fig."/>
      <choice value="offensive"/>
    </declare>
    <declare name="translation" label="Translation" kind="text" role="translation" language="other" parents="sense" many="true" prompted="true"/>
    <declare name="definition" label="Definition" kind="text" role="definition" language="entry" parents="sense" many="true" prompted="true"/>
    <declare name="collocation" label="Collocation" kind="text" role="collocation" language="entry" parents="sense" many="true"/>
    <declare name="example" label="Example" kind="text" role="example" language="entry" parents="sense collocation" many="true"/>
    <declare name="example_translation" label="Translation" kind="text" role="example_translation" language="other" parents="example" many="true" prompted="true"/>
    <declare name="source" label="Source" kind="text" role="source" parents="example"/>
    <declare name="sense" label="Sense" kind="group" role="sense" parents="entry subentry phrase sense" many="true"/>
    <declare name="note" label="Note" kind="text" role="note" language="other" parents="entry subentry phrase sense example" many="true"/>
    <declare name="etymology" label="Etymology" kind="text" role="etymology" parents="entry subentry phrase" many="true"/>
    <declare name="reference" label="See also" kind="reference" role="reference" parents="entry subentry phrase sense" many="true">
      <choice value="see also"/>
      <choice value="synonym" abbreviation="syn."/>
      <choice value="antonym" abbreviation="ant."/>
      <choice value="compare" abbreviation="cf."/>
      <choice value="kind of"/>
      <choice value="includes"/>
      <inverse of="synonym" type="synonym"/>
      <inverse of="antonym" type="antonym"/>
      <inverse of="compare" type="compare"/>
      <inverse of="kind of" type="includes"/>
      <inverse of="includes" type="kind of"/>
    </declare>
    <declare name="picture" label="Picture" kind="media" role="picture" parents="entry subentry phrase sense" many="true"/>
    <declare name="caption" label="Caption" kind="text" role="caption" language="entry" parents="picture" many="true"/>
    <declare name="sound" label="Sound" kind="media" role="sound" parents="entry subentry phrase sense pronunciation example" many="true"/>
    <declare name="phrase" label="Phrase" kind="group" role="phrase" parents="entry subentry sense" many="true"/>
    <declare name="subentry" label="Subentry" kind="group" role="subentry" parents="entry subentry" many="true"/>
    <declare name="frequency" label="Frequency band" kind="text" role="frequency" parents="entry"/>
    <declare name="sort_as" label="Sort as" kind="text" role="sort_as" language="entry" parents="entry" private="true"/>
    <declare name="query" label="Corpus query" kind="text" role="query" parents="entry subentry phrase" private="true"/>
    <declare name="status" label="Status" kind="choice" role="status" parents="entry" private="true">
      <choice value="New"/>
      <choice value="In progress"/>
      <choice value="Checked"/>
      <choice value="Approved"/>
    </declare>
    <declare name="assignee" label="Assigned to" kind="choice" role="assignee" parents="entry" private="true"/>
    <declare name="comment" label="Private comment" kind="text" role="comment" parents="entry subentry phrase sense" many="true" private="true"/>
    <declare name="informant" label="Informant" kind="text" parents="sense" many="true" private="true"/>
  </fields>
  <entry id="01a2e1fc8dbe756882c188911deac456" lang="en">
    <headword lang="en">river</headword>
    <sense id="01a2e1fc8dbe718b80902985e7d7cb66">
      <translation lang="af">rivier</translation>
      <definition lang="en">flowing water</definition>
    </sense>
  </entry>
  <entry id="01a2e1fc8dbe7132893eac824fa0d054" lang="en">
    <headword lang="en">bank</headword>
    <sense id="01a2e1fc8dbe75a38385b94dc1188ca7">
      <pos>noun</pos>
      <translation lang="af">oewer</translation>
      <example lang="en" draft="corpus">unaccepted</example>
      <comment>secret</comment>
      <field name="informant">informed</field>
    </sense>
    <sense id="01a2e1fc8dbe73308d26846ebbb2c433">
      <pos>verb</pos>
      <translation lang="af">kantel</translation>
    </sense>
    <reference target="01a2e1fc8db27403835669298849cb75">unaccepted</reference>
    <sort_as lang="en">secret</sort_as>
    <query>secret</query>
    <status>Checked</status>
    <assignee>secret</assignee>
    <comment>secret</comment>
  </entry>
  <entry id="01a2e1fc8db27403835669298849cb75" lang="en" draft="corpus">
    <headword lang="en">unaccepted</headword>
    <sense id="01a2e1fc8db272078fa3092f1d457737">
      <translation lang="af">unaccepted</translation>
    </sense>
  </entry>
</dictionary>
