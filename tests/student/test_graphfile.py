"""Edge lists and DIMACS files, as people type and save them, and as programs export them."""

import argparse

import networkx
import pytest

from midway.base.errors import InputError
from midway.student.demos.graphs import separator
from midway.student.graph_files.graphfile import read_graph
from support import demo, demo_json

EDGES = [("São Paulo", "Rio", 4.5), ("Rio", "L'Aquila", 1200)]


def read(tmp_path, text, start="São Paulo", goal="Rio", directed=True, **options):
    (tmp_path / "edges").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_graph(tmp_path / "edges", start, goal, directed, **options)


@pytest.mark.parametrize(
    "text",
    [
        "São Paulo,Rio,4.5\nRio,L'Aquila,1200",
        "\ufeffFrom,To,Cost\r\n\r\nSão Paulo, Rio, 4.5\r\n,,\r\nRio, L'Aquila, 1200\r\n",
        "Roads in 2026\n\nfrom;to;km\nSão Paulo;Rio;4,5\nRio;L'Aquila;1.200,0\n",
        '"São Paulo"\tRio\t4.5\nRio\tL\'Aquila\t1200\n',
        'Roads from north to south\nin 2026\nsource target weight\n"São Paulo" Rio 4.5\nRio L\'Aquila 1200\n',
        "Roads,,\n,,\nfrom,to,cost\nSão Paulo,Rio,4.5\nRio,L'Aquila,1200\n",
        'From São Paulo to Rio\nFrom To Cost\n"São Paulo" Rio 4.5\nRio L\'Aquila 1200\n',
        "sep=;\nfrom;to;cost\nSão Paulo;Rio;4,5;\nRio;L'Aquila;1 200;\n",
        "São Paulo\tRio\t4.5\nRio\tL'Aquila\t1,200.0\n",
        '# roads\n"São Paulo"  Rio  4.5\nRio L\'Aquila 1.2e3\n',
        "Roads, from north to south\nExported,2026-01-05\n\nFROM,TO,KM\nSão Paulo,Rio,4.5\nRio,L'Aquila,1200\n",
        "Roads of two lands\nOrigin,Destination,Distance\nSão Paulo,Rio,4.5\n#Rio,Lima,1\nRio,L'Aquila,1200\n",
        'from,to,note,cost\n"São Paulo" ,Rio,"a bridge; a ""toll""",4.5\nRio,L\'Aquila,,1200\n',
        "\tsource\ttarget\tlabel\tweight\n0\tSão Paulo\tRio\t\t4.5\n1\tRio\tL'Aquila\tx\t1200.0\n",
        "São Paulo,\tRio,\t4.5\nRio,\tL'Aquila,\t1200\n",
        'from to cost\n"São Paulo" Rio 4,5\nRio L\'Aquila 1200\n',
        "Cost (km),To,From,Note\n4.5,Rio,Sa\u0303o Paulo,toll\n1200,L'Aquila,Rio,\n",
        ',from,to,cost\n,São\xa0Paulo,Rio,"4,5"\n,Rio,L\'Aquila,1200\n',
    ],
)
def test_spellings_of_one_graph(tmp_path, text):
    assert read(tmp_path, text).edges() == EDGES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,B,1\n\nB,C,-2", "line 3: the cost -2 is negative"),
        ("A,B,one\nB,C,2", "line 1: the cost 'one' is not a number"),
        ("A,B,1\nB,C,nan", "line 2: the cost 'nan' is not a number"),
        ("A,B\nB,C,2", "line 2: 3 cells where 2 belong, unless the first line"),
        ("A,B,1O\nC,D,2", "line 1: the cost '1O' is not a number"),
        ("Arad,Sibiu,l40\nSibiu,Vaslui,92", "line 1: the cost 'l40' is not a number"),
        ("Arad,Sibiu,14 km\nSibiu,Vaslui,92", "line 1: the cost '14 km' is not a number"),
        ("Arad,Sibiu,far\nSibiu,Vaslui,92", "line 1: the cost 'far' is not a number"),
        ("A B 1O\nC D 2", "line 1: the cost '1O' is not a number"),
        ("from,to,cost\nA,B\nC,D,2", "line 2: the cost is missing"),
        ("A;B;1\nB,C,2\nC,D,3", "line 2: .*two nodes.*--separator"),
        ("A,B,1\nB,C,2\nC D 3", "line 3: .*two nodes"),
        ("A,B,1\n,C,2", "line 2: .*two nodes"),
        ('from,to,cost,note\nA,B,1,"two\nlines"\nB,C,2,', "line 3: .*two nodes"),
        ("Source,Target,Rating,Time\nA,B,3,14", "line 1: which column is the cost.*--cost 'Rating', --cost 'Time'"),
        ("from,to,distance,time\nA,B,3,14", "which column is the cost"),
        ("from,to,time\nA,B,1400000500", "which column is the cost"),
        ("from,to,year\nA,B,1999", "which column is the cost"),
        ("A,B,3,14\nB,C,2,15", "which column is the cost.*--cost '3', --cost '4'"),
        ("from,to,cost,cost\nA,B,1,2", "line 1: two columns"),
        ("from_x,from_y,to_x,to_y,cost\n1,2,3,4,5", "line 1: two columns .* hold one end"),
        ("from,to,cost,oneway\nA,B,1,maybe", "line 2: 'maybe' under 'oneway'"),
        ("Source,Target,Type\nA,B,Directed\nB,C,Directd", "line 3: 'Directd' under 'Type'"),
        ("source,target,cost,reverse_cost\nA,B,1,", "line 2: the cost is missing"),
        ("A B {'weight': 2}\nB C {}", "line 2: the cost is missing"),
        ("from,to,cost\n1,2.0,5\n2,3.0,5", "line 3: '2' and '2.0' differ"),
        ("from,to,cost", "no edges"),
        ("A,B,1,5\nB,C,2", "line 2: 3 cells where 4 belong, unless the first line"),
        ("A B 1\nB New York 2", "line 2: 4 cells"),
        ("A;B;1.234", "line 1: .*decimal or thousands. Add --decimal"),
        ("A,Rio,1\nrio,B,1", "line 2: .*differ only in case"),
        ("A,C,1", "unknown node 'B'"),
        ("", "no edges"),
        ("Graph 1\n1 2\n2 3", "line 1: is this a title"),
        ("from,to,€\nA,B,2", "line 1: which column is the cost"),
        ("source,target\nsource,A\nA,B", "line 1: is this an edge"),
        ("1 -> 2\n2 -> 3", "line 1: .*two nodes"),
        ("A,B,1\nTotal,,1", "line 2: .*two nodes.*put #"),
        ("A B\nB C\nTotal 2", "line 3: is this a row of totals"),
        ("id,from,to,cost\n1,A,B,1\n2,B,C,-1", "line 3: the cost -1 is negative"),
        ("1,A,B,3\nid,source,target,cost\n2,B,C,4", "line 1: is this an edge"),
        ("from,to,cost,\nA,B,1,5", "line 2: 4 cells"),
        ("A;B;4,5\nB;C;1.200", "line 2: .*decimal or thousands"),
        ("from,to,cost,Direction\nA,B,1,N", "line 1: does column 'Direction' state a direction"),
        ("from,to,cost,kind\nA,B,1,one-way", "line 1: does column 'kind' state a direction"),
        ("from,to,cost,oneway,cost_back\nA,B,1,no,2", "line 1: does column 'cost_back' state a direction"),
        ("Source,Target,Type,oneway\nA,B,Directed,no", "line 1: does column 'oneway' state a direction"),
        ("A B {'weight': 1, 'directed': True}", "line 1: does column 'directed' state a direction"),
        ("A,B,1\nB,Zürich,2".encode("cp1252"), "line 2: this is not UTF-8"),
        ("A New York {'weight': 2}\nNew York B {'weight': 3}", "line 1: 3 cells where 2 belong.*put quotes"),
        ("from,to,cost,both\nA,B,1,no\nB,C,2,yes", "line 1: does column 'both' state"),
        ("from,to,cost,ow\nA,B,1,1\nB,C,2,0", "line 1: does column 'ow' state"),
        ("from,to,cost,Einbahn\nA,B,1,WAHR\nB,C,2,", "line 1: does column 'Einbahn' state"),
        ("from,to,cost,Einbahn\nA,B,1,\nB,C,2,x", "line 1: does column 'Einbahn' state"),
        ("from,to,cost,arrow\nA,B,1,->\nB,C,2,\u2194", "line 1: does column 'arrow' state"),
        ("from,to,cost,return_cost\nA,B,1,5", "line 1: does column 'return_cost' state"),
        ("from,to,cost,2way\nA,B,1,no", "line 1: does column '2way' state"),
        ("from,to,cost,twoway\nA,B,1,\nB,C,2,yes", "line 2: '' under 'twoway'"),
        (",a,b\n0,1,2\n1,2,3", "line 1: .*two nodes.*A header uses those words"),
        ("A,B," + "9" * 200_000, "line 1: it has over 100,000 characters"),
        ("A -> B 1\nB -> C 2", "line 1: .*two nodes. In place of arrows, add --directed"),
        ("Problem set 3\nA B 1\nB C 2", "line 1: is this a title"),
        ("from;to;cost\nA;B;1\nB;C;2\nTotal;2 roads;3", "line 4: is this a row of totals"),
        ("u,v,length,from,to\nA,B,1,A,B", "line 1: two columns"),
        ("from,to,cost,notes\nA,B,2,toll\nB,C,3,one way", "line 1: does column 'notes' state"),
        ("A B {'weight': 25}\nB C {'weight': 2", "line 2: 4 cells where 2 belong"),
        ("0,A,B,4\n1,B,C,5", "which column is the cost.*not in columns 1 and 2, write a header"),
        ("A,B # road\nB,C", "line 1: a comment needs a line of its own"),
        ("from,to,cost\nA,B,1\nfrom,to,cost\nB,C,2", "line 3: the cost 'cost' is not a number"),
        ("from,to\nA,B\nfrom,to\nB,C", "line 1: is this an edge"),
        ("# from to oneway\nA B 1\nB C 0", "line 1: is this comment the header"),
        ("A,B,yes,5", "line 1: does column '3' state"),
        ("p sp 2 1\na 1 3 5", "line 2: .*nodes from 1 to 2"),
        ("p sp 2 1\na 1 2 -5", "line 2: .*a cost of 0 or more"),
        ("a 1 2 5\np sp 2 1", "line 1: write the p line first"),
        ("p sp 2 2\na 1 2 5", "line 1: 2 arcs are announced"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, "A", "B")


def test_dimacs_keeps_parallel_one_way_arcs(tmp_path):
    graph = read(tmp_path, "c roads\np sp 3 2\n\na 1 2 5\na 1 2 3\n", "1", "3")
    assert (graph.edges(), graph.goal) == ([(1, 2, 5), (1, 2, 3)], 3)


WAYS = """id,source,target,length_m,cost,reverse_cost,cost_s,reverse_cost_s,one_way
1,A,B,70,4,9,2,3,2
2,B,C,80,-1,1,-5,5,-1"""
OSMNX = 'u,v,key,osmid,oneway,length,travel_time\nA,B,0,5,False,8,1\nB,A,0,5,False,8,2\nB,C,0,"[6, 7]",True,4,3'


@pytest.mark.parametrize(
    ("text", "options", "edges", "summary"),
    [
        ("A,B,1", {}, "AB1 BA1", "2 nodes, 1 two-way edge, costs from column 3"),
        ("A B\nB C", {}, "AB1 BA1 BC1 CB1", "2 two-way edges, each costing 1"),
        ("source,target\nA,B", {}, "AB1 BA1", "2 nodes, 1 two-way edge, each costing 1"),
        ("u v\nv A\nA B", {"directed": True}, "uv1 vA1 AB1", "4 nodes"),
        ("start,end,5\nA,B,2\nB,end,1", {"directed": True}, "startend5 AB2 Bend1", "4 nodes"),
        ('"#1",#2,5\n#3,#4,6\nA,#1,2\nA,B,1', {"directed": True}, "#1#25 A#12 AB1", "4 nodes"),
        ("u,v,weight\nu,v,1\nA,B,2", {"directed": True}, "uv1 AB2", "4 nodes"),
        ("from,to,metres\nA,B,7", {}, "AB7 BA7", "costs from `metres`"),
        ("from,to,cost,type\nA,B,7,road", {}, "AB7 BA7", "1 two-way edge"),
        ("A;B;1.234", {"decimal": "comma"}, "AB1234 BA1234", "column 3"),
        ("A;B;1.234", {"decimal": "point"}, "AB1.234 BA1.234", "column 3"),
        ("Source,Target,Rating,Time\nA,B,3,1400000500", {"cost": "rating"}, "AB3 BA3", "costs from `Rating`"),
        ("A,B,3,14", {"cost": "4"}, "AB14 BA14", "costs from column 4"),
        ("A,B,1400000500", {"cost": "none"}, "AB1 BA1", "each costing 1"),
        ("s u\nu v\nv A\nA B", {"directed": True}, "su1 uv1 vA1 AB1", "5 nodes"),
        ("source,target,cost\nsource,A,1\nA,B,2", {"directed": True}, "sourceA1 AB2", "3 nodes"),
        ("from,to\nsource,target\nsource,A\nA,B", {"directed": True}, "sourcetarget1 sourceA1 AB1", "4 nodes"),
        ("A B\nC D", {"directed": True}, "AB1 CD1", "4 nodes"),
        ("ann bo {}\nA B {}", {"directed": True}, "annbo1 AB1", "4 nodes"),
        ("A,Total,1\nTotal,B,1", {"directed": True}, "ATotal1 TotalB1", "3 nodes"),
        ("Directed graph\nfrom,to\nA,B", {}, "AB1", "1 one-way edge"),
        ("from,to,direct_km\nA,B,2", {"cost": "direct_km"}, "AB2 BA2", "`direct_km`"),
        ("u,v,osmid,highway,oneway,reversed,length\nA,B,5,primary,True,False,8.125", {}, "AB8.125", "`length`"),
        ("from,to,cost,reverse_cost,oneway\nA,B,2,3,no\nB,C,4,5,yes", {}, "AB2 BA3 BC4", "`cost` and `reverse_cost`"),
        ("from,to,cost,2024\nA,B,1,5", {}, "AB1 BA1", "`cost`"),
        ("A,B,0\nB,C,1", {"cost": "none", "directed": True}, "AB1 BC1", "each costing 1"),
        ("A,B,1\nB,C,1\nX,Y,1", {"directed": True}, "AB1 BC1 XY1", "5 nodes"),
        ("from,to,cost,oneway,toll\nA,B,1,yes,no", {}, "AB1", "1 one-way"),
        ("from,to,z\nA,B,2", {"cost": "z"}, "AB2 BA2", "2 nodes"),
        (",source,target,weight\n0,A,B,2.0", {}, "AB2 BA2", "costs from `weight`"),
        (",source,target\n0,A,B", {}, "AB1 BA1", "each costing 1"),
        ("source,target,cost,reverse_cost,one_way,oneway\nA,B,2,-2,1,YES", {}, "AB2", "1 one-way edge"),
        ("Src,Dst,Cost,ReverseCost\nA,B,2,3", {}, "AB2 BA3", "`Cost` and `ReverseCost`"),
        ("Node 1,Node 2,weight\nNode 1,A,2\nA,B,3", {}, "Node_1A2 ANode_12 AB3 BA3", "3 nodes"),
        ("A to B\nfrom to cost\nA B 3", {"directed": True}, "AB3", "2 nodes"),
        ("source,target,cost,reverse_cost,maxspeed_backward\nA,B,2,3,50", {}, "AB2 BA3", "1 two-way edge"),
        ("From node\tTo node\tLength (m)\nA\tB\t2", {}, "AB2 BA2", "`Length (m)`"),
        ("NODE1,NODE2,C1\nA,B,2", {"cost": "c1"}, "AB2 BA2", "costs from `C1`"),
        (WAYS, {}, "AB4 BA9 CB1", "1 one-way edge, 1 two-way edge, costs from `cost` and `reverse_cost`"),
        (WAYS, {"cost": "cost_s"}, "AB2 BA3 CB5", "costs from `cost_s` and `reverse_cost_s`"),
        (WAYS, {"cost": "length_m"}, "AB70 BA70 CB80", "costs from `length_m`"),
        ("source;target;cost;reverse_cost\nA;B;0,5;2\nB;C;-1;-1", {}, "AB0.5 BA2", "1 closed edge"),
        ("Source,Target,Type,Id,Label,Weight\nA,B,Directed,0,,1.0", {}, "AB1", "1 one-way edge, costs from `Weight`"),
        ("Source;Target;Type;Id\nA;B;UNDIRECTED;7", {"directed": True}, "AB1 BA1", "1 two-way edge, each costing 1"),
        (OSMNX, {}, "AB8 BA8 BC4", "3 nodes, 3 one-way edges, costs from `length`"),
        (OSMNX, {"cost": "travel_time"}, "AB1 BA2 BC3", "costs from `travel_time`"),
        ("u,v,key,osmid,oneway,length\nA,B,0,5,False,8", {}, "AB8 BA8", "1 two-way edge"),
        ("from,to,cost,One-way\nA,B,1,yes\nB,C,2,-1\nC,D,3,", {}, "AB1 CB2 CD3 DC3", "2 one-way edges, 1 two-way"),
        ("from,to,cost,twoway\nA,B,1,0\nB,C,2,1", {}, "AB1 BC2 CB2", "1 one-way edge, 1 two-way"),
        ("# Directed graph: a.txt\n# FromNodeId\tToNodeId\nA\tB", {}, "AB1", "1 one-way edge, each costing 1"),
        ("# Undirected graph: a.txt\n# FromNodeId\tToNodeId\nA\tB", {}, "AB1 BA1", "1 two-way edge"),
        ("# directed: false\nA B", {}, "AB1 BA1", "1 two-way edge"),
        ("% asym positive\nA B 2", {}, "AB2", "1 one-way edge"),
        ("weight target source\n2 B A", {"directed": True}, "AB2", "costs from `weight`"),
        ("A B {'name': 'a, b', 'oneway': True, 'length': np.float64(2.5)}", {}, "AB2.5", "costs from `length`"),
    ],
)
def test_what_the_file_states_is_honoured_and_told(tmp_path, text, options, edges, summary):
    graph = read(tmp_path, text, "A", "B", **{"directed": False} | options)
    assert sorted(f"{a}{b}{cost}".replace(" ", "_") for a, b, cost in graph.edges()) == sorted(edges.split())
    assert summary in graph.summary


GTFS = "pathway_id,from_stop_id,to_stop_id,is_bidirectional,length,traversal_time\nlift,B,A,0,2,9\nramp,B,A,1,7,8"
MATRIX = "%%MatrixMarket matrix coordinate real general\n2 2 1\n"


@pytest.mark.parametrize(
    ("text", "message", "change", "options", "edges"),
    [
        (GTFS, "line 1: does column 'is_bidirectional'.*twoway", ("is_bidirectional", "twoway"), {}, "BA2 BA7 AB7"),
        ("from,to,cost,rcost\nA,B,1,2", "line 1: .*reverse_cost", ("rcost", "reverse_cost"), {}, "AB1 BA2"),
        ("from,to,cost,toll\nA,B,1,no", "line 1: .*put note_ before", ("toll", "note_toll"), {}, "AB1 BA1"),
        ("from,to,cost,dir\nA,B,1,one-way", "line 1: .*oneway", ("dir", "oneway"), {}, "AB1"),
        (MATRIX + "A B 4", "line 1: Matrix Market.*--directed", (MATRIX, ""), {"directed": True}, "AB4"),
        ("A B 4\nGrand total 4", "line 2: is this a row of totals.*put #", ("Grand", "#Grand"), {}, "AB4 BA4"),
        ("My graph\nA B", "line 1: is this a title.*Put #", ("My", "#My"), {}, "AB1 BA1"),
        ("My graph\nA B 2", "line 2: .*unless the first line.*put #", ("My", "#My"), {}, "AB2 BA2"),
        ("Roads\nA,B,2\nA,B,2", "line 1: .*put #", ("Roads\nA,B,2", "#"), {}, "AB2 BA2"),
        ("x;y\nA;B", "line 1: .*write 'from;to' above", ("x", "from;to\nx"), {"directed": True}, "xy1 AB1"),
        ("von;nach;km\nA;B;2", "line 1: .*ends from and to", ("von;nach;km", "from;to;cost"), {}, "AB2 BA2"),
        (
            "A,B,1\nfrom,to,cost\nB,C,2",
            "line 1: is this an edge",
            ("A,B,1\nfrom,to,cost", "A,B,1"),
            {},
            "AB1 BA1 BC2 CB2",
        ),
        (
            "A  B  1\nB  El Paso  2",
            "line 2: .*put quotes",
            ("El Paso", '"El Paso"'),
            {"directed": True},
            "AB1 BEl_Paso2",
        ),
        ("# to,from,cost\nB,A,2", "line 1: .*remove its #", ("# ", ""), {"directed": True}, "AB2"),
        ("from,to,time\nA,B,7", "line 1: .*--cost 'time'", None, {"cost": "time"}, "AB7 BA7"),
        ("|from|to|cost|\n|A|B|2|", "line 1: .*--separator", None, {"separator": "|"}, "AB2 BA2"),
        ("A B 4,5", "line 1: .*--separator", None, {"separator": " "}, "AB4.5 BA4.5"),
        ("A\t\tB\t1", "line 1: .*--separator", None, {"separator": " "}, "AB1 BA1"),
        ("A\tB 1\nB C\t2", "unknown node 'B'.*--separator", None, {"separator": " ", "directed": True}, "AB1 BC2"),
        ("A,B,2\nB,Lot # 4,1", "line 2: .*quotes", ("Lot # 4", '"Lot # 4"'), {"directed": True}, "AB2 BLot_#_41"),
        ("from,to,price\nA,B,2", "line 1: .*--cost 'price'", None, {"cost": "price"}, "AB2 BA2"),
        ("A:B:2", "line 1: .*--separator", None, {"separator": ":"}, "AB2 BA2"),
        ("A,x B 2\nA B 3", "line 2: .*--separator", None, {"separator": " ", "directed": True}, "A,xB2 AB3"),
    ],
)
def test_each_remedy_works(tmp_path, text, message, change, options, edges):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, "A", "B", directed=False)
    graph = read(tmp_path, text.replace(*change) if change else text, "A", "B", **{"directed": False} | options)
    assert sorted(f"{a}{b}{cost}".replace(" ", "_") for a, b, cost in graph.edges()) == sorted(edges.split())


@pytest.mark.parametrize(
    ("typed", "character"),
    [("tab", "\t"), ("\\t", "\t"), ("\t", "\t"), ("Spaces", " "), ("comma", ","), ("SEMICOLON", ";"), (":", ":")],
)
def test_a_separator_as_people_type_it(typed, character):
    assert separator(typed) == character


@pytest.mark.parametrize("typed", ["", "t", "::", '"', "\n"])
def test_what_is_no_separator(typed):
    with pytest.raises(argparse.ArgumentTypeError, match="Give comma"):
        separator(typed)


@pytest.mark.parametrize("write", [networkx.write_edgelist, networkx.write_weighted_edgelist])
@pytest.mark.parametrize("delimiter", " ,\t")
def test_what_networkx_writes(tmp_path, write, delimiter):
    original = networkx.DiGraph()
    original.add_weighted_edges_from([("A", "B", 2), ("B", "C", 1e-7), ("C", "A", 1234.567)], colour="red")
    write(original, tmp_path / "edges", delimiter=delimiter)
    assert read_graph(tmp_path / "edges", "A", "B", directed=True).edges() == list(original.edges(data="weight"))


def test_a_networkx_grid_has_pairs_for_names(tmp_path):
    networkx.write_edgelist(networkx.grid_2d_graph(2, 3), tmp_path / "edges")
    assert read_graph(tmp_path / "edges", "(0, 0)", "(1, 2)").summary == "6 nodes, 7 two-way edges, each costing 1"


def test_each_name_is_one_string(tmp_path):
    graph = read(tmp_path, "São Paulo,Rio,1\nRio,São Paulo,2")
    assert len({id(name) for edge in [*graph.edges(), (graph.start, graph.goal)] for name in edge[:2]}) == 2


def test_the_demo_asks_takes_the_answer_and_says_what_it_read(tmp_path):
    (tmp_path / "g.csv").write_text("from;to;price\x1b;toll\nA;B;1.250;9\n")
    command = ["shortestpath/graph.py", tmp_path / "g.csv", "--start", "A", "--goal", "B"]
    assert "--cost 'toll'" in demo(*command, status=2).stderr
    command += ["--cost", "price", "--decimal", "comma", "--separator", "semicolon"]
    assert demo(*command).stdout.startswith("Read g.csv: 2 nodes, 1 two-way edge, costs from `price\\x1b`\n")
    assert demo_json(*command)["cost"] == 1250


def test_a_first_edge_that_stands_alone_is_an_edge_if_it_is_asked_about(tmp_path):
    assert len(read(tmp_path, "Hobart,Launceston,200\nPerth,Darwin,4000", "hobart", "Perth").edges()) == 2
