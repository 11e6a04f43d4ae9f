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
  </fields>
  <entry id="01a2e0b81b3d7f53834de2cec24302df" lang="en">
    <headword lang="en">bank</headword>
    <pos>noun</pos>
    <pronunciation>bæŋk</pronunciation>
    <form lang="en">
      <text>banks</text>
      <form_type>plural</form_type>
    </form>
    <sense id="01a2e0b81b3d70bd88efb0e96c53330f">
      <translation lang="af">bank</translation>
      <definition lang="en">a business that lends money</definition>
      <example lang="en">
        <text>The <hw>bank</hw> agreed to lend us half the price.</text>
        <example_translation lang="af">Die bank het ingestem om ons die helfte te leen.</example_translation>
        <source>news-2019-04</source>
      </example>
    </sense>
    <sense id="01a2e0b81b3d7e628ca576082f6ec2f1">
      <translation lang="af">oewer</translation>
      <translation lang="af">wal</translation>
      <reference target="01a2e0b81b3d7875892239b39cf59cd2">shore</reference>
    </sense>
    <comment>SECRET remark</comment>
    <status>Checked</status>
  </entry>
  <entry id="01a2e0b81b3d73538e477695a20429e2" lang="en" order="2">
    <headword lang="en">bank</headword>
    <pos>verb</pos>
    <sense id="01a2e0b81b3d7d638bd0047244ef669e">
      <translation lang="af">kantel</translation>
    </sense>
  </entry>
  <entry id="01a2e0b81b3d78ed8da2986dbb47e4bc" lang="en">
    <headword lang="en">shore</headword>
    <pos>noun</pos>
    <sense id="01a2e0b81b3d7875892239b39cf59cd2">
      <translation lang="af">kus</translation>
    </sense>
    <sense id="01a2e0b81b3d7c028bffabb8c629a437">
      <translation lang="af">strand</translation>
    </sense>
  </entry>
</dictionary>
