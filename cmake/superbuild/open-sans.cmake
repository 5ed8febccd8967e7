cmake_minimum_required(VERSION 3.21)
project(open-sans NONE)
install(FILES OpenSans-Regular.ttf DESTINATION fonts)
